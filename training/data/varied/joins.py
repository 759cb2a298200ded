"""Longer inputs from two short ones, since a corpus has one sentence a line and people do not."""

import re

from .slots import SLOT, Pair

# First words that lose their capital inside a sentence. Any other may be a noun or a name.
OPENINGS = {
    "de": re.compile(
        r"(Ich|Du|Er|Es|Wir|Das|Der|Die|Meine?|Wie|Was|Wo|Woher|Wer|Wann|Warum"
        r"|Kann|Kannst|Können|Hast|Haben|Bist|Ist|Mir)\b"
    ),
    "en": re.compile(
        r"(I|You|He|It|We|That|This|The|My|How|What|Where|Who|When|Why|Can|Could|Do|Are|Is|Have)\b"
    ),
    "zh": re.compile(""),
}
COMMA = {"de": ", ", "en": ", ", "zh": "，"}
AND = {"de": " und ", "en": " and ", "zh": "，"}


def apart(text: str) -> str:
    """Renames the slots, so that the second half draws fillers of its own."""
    return SLOT.sub(r"{\g<1>0}", text)


def in_sequence(first: Pair, second: Pair, languages: Pair) -> Pair:
    source, target = (
        one + ("" if language == "zh" else " ") + apart(other)
        for one, other, language in zip(first, second, languages, strict=True)
    )
    return source, target


def in_one_sentence(first: Pair, second: Pair, languages: Pair, links: dict[str, str]) -> Pair:
    """Both, linked by `COMMA` or `AND`. Where `second` cannot follow safely, it stands alone."""
    sides = list(zip(first, second, languages, strict=True))
    if not all(OPENINGS[language].match(other) for _, other, language in sides):
        return second

    def continued(text: str) -> str:
        return text if re.match(r"I\b", text) else text[0].lower() + text[1:]

    source, target = (
        one.rstrip(".。") + links[language] + continued(apart(other))
        for one, other, language in sides
    )
    return source, target

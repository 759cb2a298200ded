"""Measures a model against its goals."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

from ...model_file import Translator
from ...recipes import VariedRecipe
from ..base import bleu
from . import chinese
from .epoch import key
from .habits import Habits, punctuated, spelled
from .prepare import Prepared
from .sources import Case, classroom, students

BLEU_GOALS = {"de-en": 48, "en-de": 40, "zh-en": 28}
MOST_MEGABYTES = 9
# A way of typing, the source languages that have it, and how it changes a clean source.
TYPINGS: list[tuple[str, set[str], Callable[[str], str]]] = [
    ("lower case", {"de", "en"}, str.lower),
    ("capitals", {"de", "en"}, str.upper),
    (
        "no punctuation",
        {"de", "en", "zh"},
        lambda text: punctuated(text, Habits(final_mark=False, inner_marks=False)),
    ),
    ('"ae" for "ä"', {"de"}, lambda text: spelled(text, Habits(umlauts=False))),
    ("traditional script", {"zh"}, chinese.traditional),
]


def kept(translator: Translator, cases: list[tuple[str, list[str]]]) -> str:
    """How many translations have all their names or numbers, letter for letter."""
    outputs = translator.translate([source for source, _ in cases])
    count = sum(
        all(re.search(rf"\b{re.escape(text)}s?\b", output) for text in texts)
        for output, (_, texts) in zip(outputs, cases, strict=True)
    )
    return f"{count} of {len(cases)} ({count / len(cases):.0%})"


def interim(translator: Translator, recipe: VariedRecipe, prepared: Prepared) -> str:
    """The scores to choose by, which leave out Tatoeba's `test` and students.tsv."""
    own = [(case.source, case.reference) for case in classroom(recipe)]
    return (
        f"BLEU {bleu(translator, prepared.valid)} on Tatoeba valid, {bleu(translator, own)} on "
        f"classroom.tsv; names kept in {kept(translator, prepared.to_keep['names'])}"
    )


def table(header: list[str], rows: list[list[object]]) -> str:
    cells: list[Sequence[object]] = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in cells)


def report(translator: Translator, recipe: VariedRecipe, prepared: Prepared, file: Path) -> str:
    """In Markdown. It lists the translations too, since only a reader can say which are right."""
    cases = students(recipe) + classroom(recipe)
    outputs = translator.translate([case.source for case in cases])
    kinds: defaultdict[str, list[tuple[Case, str]]] = defaultdict(list)
    for case, output in zip(cases, outputs, strict=True):
        kinds[case.kind].append((case, output))

    def same(kind: str) -> str:
        count = sum(key(case.reference) == key(output) for case, output in kinds[kind])
        return f"{count} of {len(kinds[kind])}"

    clean = bleu(translator, prepared.test)
    goals: list[list[object]] = [
        ["Names that training never saw, kept", kept(translator, prepared.to_keep["names"]), "90%"],
        ["Numbers kept", kept(translator, prepared.to_keep["numbers"]), "90%"],
        ["students.tsv, word for word", same("student"), "33 right of all three models' 40"],
        ["Tatoeba test, BLEU", clean, BLEU_GOALS[recipe.name]],
    ]
    for name, languages, retype in TYPINGS:
        if recipe.languages[0] in languages:
            score = bleu(translator, [(retype(source), target) for source, target in prepared.test])
            goals.append([f"Tatoeba test, BLEU with {name}", score, clean])
    goals += [
        [f"classroom.tsv, {kind}, word for word", same(kind), ""]
        for kind in kinds
        if kind != "student"
    ]
    goals.append(["File, MB", round(file.stat().st_size / 1e6, 1), f"under {MOST_MEGABYTES}"])
    listed: list[list[object]] = [
        [case.kind, case.source, output, case.reference]
        for case, output in zip(cases, outputs, strict=True)
    ]
    return "\n\n".join(
        [
            f"# {recipe.name}",
            'Greedy, with the stored weights. "Word for word" leaves out right translations that '
            "differ from the reference, so read those below.",
            table(["Measure", "Result", "Goal"], goals),
            table(["Kind", "Source", "Output", "Reference"], listed) + "\n",
        ]
    )

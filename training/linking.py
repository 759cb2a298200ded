"""Finds each word's usual translation in sentence pairs, by competitive linking (Melamed 2000)."""

from collections import Counter, defaultdict
from collections.abc import Sequence

Words = Sequence[str]
# A pair that the dictionary lists counts as this much likelier.
LISTED = 2.5
LEAST_SCORE = 0.03
LEAST_SHARE = 0.12


def usual_translations(
    pairs: Sequence[tuple[Words, Words]], dictionary: set[tuple[str, str]]
) -> dict[str, str]:
    """Links the words of each pair one to one, best scores first, and takes the commonest link.

    A word gets none if it is seldom linked, or if a rare word's link is not in the dictionary.
    """
    bags = [(sorted(set(source)), sorted(set(target))) for source, target in pairs]
    sources = Counter(word for source, _ in bags for word in source)
    targets = Counter(word for _, target in bags for word in target)
    together = Counter((a, b) for source, target in bags for a in source for b in target)

    def is_listed(a: str, b: str) -> bool:
        return (a.lower(), b.lower()) in dictionary

    scores = {
        (a, b): 2 * count / (sources[a] + targets[b] + 1) * (LISTED if is_listed(a, b) else 1)
        for (a, b), count in together.items()
    }
    links: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for source, target in bags:
        free, open_targets = set(source), set(target)
        ranked = sorted(((scores[a, b], a, b) for a in source for b in target), reverse=True)
        for score, a, b in ranked:
            if a in free and b in open_targets and (score >= LEAST_SCORE or is_listed(a, b)):
                free.remove(a)
                open_targets.remove(b)
                links[a][b] += 1

    best = ((a, *found.most_common(1)[0]) for a, found in links.items())
    return {
        a: b
        for a, b, count in best
        if count >= LEAST_SHARE * sources[a] and (count >= 3 or is_listed(a, b))
    }

import unittest

from ..linking import usual_translations

PAIRS = [
    (source.split(), target.split())
    for source, target in [
        ("der Hund schläft", "the dog sleeps"),
        ("der Hund isst", "the dog eats"),
        ("der Hund läuft", "the dog runs"),
        ("der Vogel schläft", "the bird sleeps"),
        ("der Fisch schläft", "the fish sleeps"),
    ]
]


class LinkingTest(unittest.TestCase):
    def test_a_word_is_not_taken_for_the_article_that_always_comes_with_it(self):
        wanted = {"der": "the", "Hund": "dog", "schläft": "sleeps"}
        self.assertEqual(usual_translations(PAIRS, set()), wanted)

    def test_a_rare_word_is_linked_only_if_the_dictionary_agrees(self):
        found = usual_translations(PAIRS, {("vogel", "bird")})
        self.assertEqual((found["Vogel"], found.get("Fisch")), ("bird", None))

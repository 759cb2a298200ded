"""How a recipe divides its budget."""

import unittest
from dataclasses import replace

from .recipes import GERMAN


class Cycles(unittest.TestCase):
    def test_each_cycle_starts_with_its_whole_share_left(self):
        recipe = replace(GERMAN, cycles=(100, 40))
        self.assertEqual(recipe.tokens, 140)
        self.assertEqual(
            [recipe.cycle_at(tokens) for tokens in (0, 75, 100, 130)],
            [(0, 1), (0, 0.25), (1, 1), (1, 0.25)],
        )

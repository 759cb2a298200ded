"""The recipes and their schedules."""

import json
from pathlib import Path
from unittest import TestCase

from ..recipes import RECIPES
from ..schedules import Cosine, Cycles, Progress


class Recipes(TestCase):
    def test_each_shipped_model_has_a_recipe_of_its_shape_and_languages(self):
        paths = list((Path(__file__).parents[2] / "models").rglob("*.safetensors"))
        self.assertEqual({path.stem for path in paths}, RECIPES.keys() - {"multi30k"})
        for path in paths:
            with path.open("rb") as file:
                header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
            config, card = (json.loads(header["__metadata__"][key]) for key in ("config", "card"))
            self.assertEqual(config | RECIPES[path.stem].model, config)
            self.assertEqual(RECIPES[path.stem].languages, tuple(card["languages"]))


class Schedules(TestCase):
    def test_a_cosine_warms_up_falls_and_ends_with_the_exact_loss(self):
        steps = [Cosine(100, 1, 4).step(Progress(updates=made)) for made in (0, 50, 89, 90)]
        rounded = [(round(rate, 3), is_exact) for rate, is_exact in steps]
        self.assertEqual(rounded, [(0.25, False), (0.5, False), (0.03, False), (0.024, True)])

    def test_each_cycle_warms_up_anew_to_a_lower_rate(self):
        schedule, progress, steps = Cycles((100, 40), 1, warm_up=2, falling=0.5), Progress(), []
        for progress.updates, progress.tokens in enumerate((0, 25, 75, 95, 100, 130)):
            rate, is_exact = schedule.step(progress)
            steps.append((round(rate, 3), is_exact))
        self.assertEqual([rate for rate, _ in steps], [0.5, 1, 0.5, 0.1, 0.3, 0.3])
        self.assertEqual([is_exact for _, is_exact in steps], [0, 0, 0, 1, 0, 0])

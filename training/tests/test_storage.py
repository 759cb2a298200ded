"""The files of a run."""

import pickle
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import TestCase

from ..recipes import VARIED
from ..schedules import Progress
from ..storage import replacing, restore, store

HALF = replace(VARIED, schedule=VARIED.schedule.scaled(0.5))


class Storage(TestCase):
    def setUp(self):
        self.path = Path(self.enterContext(TemporaryDirectory())) / "checkpoint"
        store(self.path, VARIED, "first")

    def test_a_write_that_is_cut_short_leaves_the_last_file(self):
        with self.assertRaises(KeyboardInterrupt), replacing(self.path) as draft:
            draft.write_bytes(b"half")
            raise KeyboardInterrupt
        self.assertEqual(restore(self.path, VARIED), "first")

    def test_another_recipe_does_not_resume(self):
        self.assertRaisesRegex(SystemExit, "another recipe", restore, self.path, HALF)

    def test_a_checkpoint_of_version_3_resumes_with_its_own_budget_alone(self):
        header = pickle.dumps((3, {"cycles": (29_000_000, 22_000_000)}))
        content = pickle.dumps((Progress(updates=7), "weights", "moments"), protocol=0)
        self.path.write_bytes(header + content.replace(b"training.schedules", b"training.fit"))
        expected = Progress(updates=7), "weights", "moments", None
        self.assertEqual(restore(self.path, VARIED), expected)
        self.assertRaisesRegex(SystemExit, "another recipe", restore, self.path, HALF)

"""A real kernel that no browser is connected to, as under nbconvert."""

import unittest

from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook


class NoBrowser(unittest.TestCase):
    def test_a_run_is_an_error_and_later_figures_do_not_wait(self):
        cells = [
            'import time, unrolled; unrolled.Figure("hallo").run(timeout=0.5)',
            'start = time.monotonic(); unrolled.show("hallo"); print(time.monotonic() - start < 5)',
        ]
        notebook = new_notebook(cells=[new_code_cell(cell) for cell in cells])
        NotebookClient(notebook, allow_errors=True, timeout=60).execute()

        (error,), (figure, *printed) = (cell.outputs for cell in notebook.cells)
        self.assertEqual(error.ename, "NoBrowserError")
        self.assertIn("No browser answered for 0.5 seconds", error.evalue)
        self.assertIn("application/vnd.jupyter.widget-view+json", figure.data)
        self.assertEqual("".join(output.text for output in printed), "True\n")

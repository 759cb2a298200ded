"""Puts the figure, the engine, the models and their terms into the wheel, from the checkout."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class FromCheckout(BuildHookInterface):
    def initialize(self, version, build_data):
        script, node = Path(self.root).parent / "scripts" / "wheel.mjs", shutil.which("node")
        if not script.exists() or not node:
            raise RuntimeError("The wheel is built in a whole checkout, with Node.js 20 or later.")
        self.folder = tempfile.TemporaryDirectory()
        subprocess.run([node, script, self.folder.name], check=True)
        built, metadata = Path(self.folder.name), f"unrolled-{self.metadata.version}.dist-info"
        build_data["force_include"][str(built / "static")] = "unrolled/static"
        build_data["force_include"][str(built / "licenses")] = f"{metadata}/licenses"

    def finalize(self, version, build_data, artifact_path):
        self.folder.cleanup()

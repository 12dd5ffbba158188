"""What Android starts."""

import os
from pathlib import Path

# Beside the app's own folder, which each update replaces.
os.environ.setdefault("PERIPLE_HOME", str(Path(os.environ["ANDROID_PRIVATE"], "periple")))

from periple_cli.main import root

root(["play"], prog_name="periple")

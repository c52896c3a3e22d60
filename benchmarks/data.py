"""Where the public data and the measuring tools lie. README.md in this folder lists them."""

import os
from pathlib import Path

SHARED = Path(os.environ.get("CORPUSBUILD_SHARED") or Path(__file__).parents[2] / "shared").expanduser()
DATA = SHARED / "data"

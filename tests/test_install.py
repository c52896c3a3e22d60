import os
import shutil
import site
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest

from tests.helpers import write

ROOT = Path(__file__).parents[1]
PACKAGED = {"corpusbuild": "corpusbuild", "models": "corpusbuild/models", "pipelines": "corpusbuild/pipelines"}


@pytest.mark.slow
def test_the_wheel_holds_every_file_and_runs_the_demo_elsewhere_in_an_ascii_locale(tmp_path):
    source, wanted = tmp_path / "source", set()
    for folder, packaged in PACKAGED.items():
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
        files = filter(Path.is_file, (source / folder).rglob("*"))
        wanted |= {f"{packaged}/{path.relative_to(source / folder).as_posix()}" for path in files}
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run(
        [*pip, "wheel", "--no-deps", "--no-build-isolation", "--no-index", "-w", tmp_path, source], check=True
    )
    (wheel,) = tmp_path.glob("*.whl")
    assert {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name} == wanted

    builder = venv.EnvBuilder()
    builder.create(tmp_path / "env")
    environment = builder.ensure_directories(tmp_path / "env")
    subprocess.run([*pip, "--python", environment.env_exe, "install", "--no-deps", "--no-index", wheel], check=True)
    # The libraries are borrowed. A folder on the path does not bring the checkout with it, as its own .pth files would.
    (installed,) = (tmp_path / "env").rglob("site-packages")
    write(installed / "libraries.pth", "\n".join(site.getsitepackages()))
    (elsewhere := tmp_path / "a [b]").mkdir()
    locale = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "HF_HUB_OFFLINE": "1", "PYTHONPATH": ""}
    options = {"cwd": elsewhere, "env": os.environ | locale, "encoding": "utf-8"}
    found = subprocess.check_output(
        [environment.env_exe, "-c", "import corpusbuild as c; print(c.__file__)"], **options
    )
    assert Path(found.strip()).is_relative_to(installed)
    command = [Path(environment.bin_path) / "corpusbuild", "demo", "--base", "tiny", "--max-steps", "2"]
    assert "é" in subprocess.check_output(command, **options)
    assert "Galilée" in (elsewhere / "corpus/report.html").read_text("utf-8")

"""Makes the wheel: the package as CMake installs it, with the program and the libraries inside."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py

try:
    from setuptools.command.bdist_wheel import bdist_wheel
except ImportError:
    from wheel.bdist_wheel import bdist_wheel

ROOT = Path(__file__).resolve().parent
BUILD = Path(os.environ.get("EARTHRISE_BUILD_DIR", ROOT / "build/release")).resolve()
WORK = ROOT / "build/wheel"


class BuildWithCMake(build_py):
    def run(self):
        if getattr(self, "editable_mode", False):
            raise SystemExit("In place of pip install -e, run scripts/build and put build/release/python "
                             "on PYTHONPATH.")
        subprocess.run([ROOT / "scripts/build", "--no-sudo"], check=True)
        package = Path(self.build_lib, "earthrise")
        shutil.rmtree(package, ignore_errors=True)
        with tempfile.TemporaryDirectory() as folder:
            prefix = Path(folder)
            subprocess.run(["cmake", "--install", BUILD, "--prefix", prefix, "--strip"], check=True,
                           stdout=subprocess.DEVNULL)
            installed = next(prefix.rglob("earthrise/places.json"))
            shutil.copytree(installed.parent, package)
            places = json.loads(installed.read_text())
            for file in native_files(prefix, places):
                copy = package / "native" / file.relative_to(prefix)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file, copy)
        (package / "places.json").write_text(json.dumps({**places, "prefix": "native"}))


def native_files(prefix, places):
    """A wheel cannot hold links, so a library goes in once, by the name that it is loaded by."""
    private = list((prefix / places["scene"]).parent.iterdir())
    linked = {file.resolve().name for file in private if file.is_symlink()}
    terms = [file for file in prefix.glob("share/doc/earthrise/**/*")
             if file.name in ("LICENSE", "NOTICE") or file.parent.name == "licenses"]
    return [prefix / places["program"], prefix / places["client"], *terms,
            *(file for file in private if file.name not in linked)]


class HasBinaries(Distribution):
    def has_ext_modules(self):
        return True


class WheelForAnyPython(bdist_wheel):
    def get_tag(self):
        return "py3", "none", super().get_tag()[2]


WORK.mkdir(parents=True, exist_ok=True)
setup(version=re.search(r"project\(earthrise VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1],
      distclass=HasBinaries,
      cmdclass={"build_py": BuildWithCMake, "bdist_wheel": WheelForAnyPython},
      options={"build": {"build_base": "build/wheel"}, "egg_info": {"egg_base": "build/wheel"}})

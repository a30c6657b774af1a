"""Makes the wheel for pip (PEP 517): the package as CMake installs it, with the program and libraries inside.

It needs only the standard library, so `pip install .` works where there is no package index.
"""

from __future__ import annotations

import base64
import hashlib
import json
import os
import subprocess
import sysconfig
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
METADATA = """Metadata-Version: 2.1
Name: earthrise
Version: {version}
Summary: An open image generator for simulations on the Earth and the Moon
Requires-Python: >=3.9
Requires-Dist: numpy>=1.24
"""
WHEEL = "Wheel-Version: 1.0\nGenerator: earthrise\nRoot-Is-Purelib: false\nTag: {tag}\n"


class UnsupportedOperation(Exception):
    """What PEP 517 has a backend raise."""


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    raise UnsupportedOperation("Earthrise's source is its repository. Build a wheel from that.")


def build_wheel(wheel_directory: str, config_settings: object = None,
                metadata_directory: object = None) -> str:
    build = Path(os.environ.get("EARTHRISE_BUILD_DIR") or ROOT / "build/release")
    if subprocess.run([ROOT / "scripts/build", "--no-sudo"]).returncode != 0:
        raise SystemExit("scripts/build failed, for the reason above.")
    with tempfile.TemporaryDirectory() as prefix:
        subprocess.run(["cmake", "--install", build, "--prefix", prefix, "--strip"], check=True,
                       stdout=subprocess.DEVNULL)
        return write_wheel(Path(prefix), Path(wheel_directory))


def native_files(prefix: Path, places: dict[str, str]) -> list[Path]:
    """A wheel cannot hold links, so a library goes in once, by the name that it is loaded by."""
    private = sorted((prefix / places["scene"]).parent.iterdir())
    linked = {file.resolve().name for file in private if file.is_symlink()}
    terms = sorted(file for file in prefix.glob("share/doc/earthrise/**/*")
                   if file.name in ("LICENSE", "NOTICE") or file.parent.name == "licenses")
    return [prefix / places["program"], prefix / places["client"], *terms,
            *(file for file in private if file.name not in linked)]


def write_wheel(prefix: Path, folder: Path) -> str:
    """From what is installed under the prefix. Returns its name."""
    package = next(prefix.rglob("earthrise/places.json")).parent
    places = json.loads((package / "places.json").read_text())
    stem = f"earthrise-{places['version']}"
    tag = "py3-none-" + sysconfig.get_platform().replace("-", "_").replace(".", "_")
    info = f"{stem}.dist-info"
    files = {f"earthrise/{file.name}": file.read_bytes() for file in sorted(package.iterdir())}
    files["earthrise/places.json"] = json.dumps({**places, "prefix": "native"}).encode()
    for file in native_files(prefix, places):
        files[f"earthrise/native/{file.relative_to(prefix)}"] = file.read_bytes()
    files[f"{info}/METADATA"] = METADATA.format(**places).encode()
    files[f"{info}/WHEEL"] = WHEEL.format(tag=tag).encode()
    files[f"{info}/entry_points.txt"] = b"[console_scripts]\nearthrise = earthrise.__main__:main\n"
    record = ""
    for name, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
        record += f"{name},sha256={digest},{len(data)}\n"
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()

    with zipfile.ZipFile(folder / f"{stem}-{tag}.whl", "w") as wheel:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if data.startswith(b"\x7fELF") else 0o100644) << 16
            wheel.writestr(entry, data, zipfile.ZIP_DEFLATED, compresslevel=1)
    return f"{stem}-{tag}.whl"

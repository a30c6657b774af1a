"""Engineering answers, as arrays: each function runs `earthrise analyze` of the same name.

The sources and keywords are that command's, with `_` for `-`, `start` for --from and `end` for --to.
A place is (lat, lon), and a time is text or a datetime. `points` and `waypoints` are a CSV file, or rows of
(lat, lon) with any mast or dwell as a third number. With `output`, the files are kept there.
"""

from __future__ import annotations

import csv
import io
import json
import numbers
import os
import re
import struct
import subprocess
import tempfile
import warnings
import zlib
from dataclasses import dataclass
from datetime import datetime, timezone
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._abi import place_of
from ._arrays import PathLike
from .errors import EarthriseWarning, InputError

Table = dict[str, NDArray[Any]]

_FLAGS = {"start": "from", "end": "to"}
_THIRD_COLUMNS = {"points": "mast", "waypoints": "dwell"}


@dataclass(frozen=True)
class Results:
    """`results[name]` is one of the maps, or else a column of the table."""

    table: Table
    """What the command prints, by column. Numbers are floats, with NaN for none."""
    maps: dict[str, NDArray[np.float32]]
    """Each GeoTIFF by its name, in rows from the top, with NaN for no data."""
    tables: dict[str, Table]
    """Each CSV file by its name."""
    plots: dict[str, bytes]
    """Each PNG file by its name."""
    record: dict[str, Any]
    """The inputs. Its "map" has the "crs" as WKT, and GDAL's "geotransform"."""

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self.maps[name] if name in self.maps else self.table[name]

    def _repr_png_(self) -> bytes | None:
        return next(iter(self.plots.values()), None)


def horizon(*sources: PathLike, **options: object) -> Results:
    """The skyline of a `site`: columns azimuth and elevation."""
    return _analyze("horizon", sources, options)


def illumination(*sources: PathLike, **options: object) -> Results:
    """From `start` to `end`: maps, or with `points` a row for each and its time series."""
    return _analyze("illumination", sources, options)


def viewshed(*sources: PathLike, **options: object) -> Results:
    """The map of what a `site` sees."""
    return _analyze("viewshed", sources, options)


def comms(*sources: PathLike, **options: object) -> Results:
    """A `site`'s windows of contact from `start` to `end`, or its path to an `other_site`."""
    return _analyze("comms", sources, options)


def slope(*sources: PathLike, **options: object) -> Results:
    """Maps of slope, aspect and roughness."""
    return _analyze("slope", sources, options)


def traverse(*sources: PathLike, **options: object) -> Results:
    """The soonest route through `waypoints`, as tables["route"]. InputError names what blocks all routes."""
    return _analyze("traverse", sources, options)


def _analyze(name: str, sources: tuple[PathLike, ...], options: dict[str, object]) -> Results:
    with tempfile.TemporaryDirectory(prefix="earthrise-") as scratch:
        folder = Path(_text(options.pop("output", None) or scratch))
        words = [word for key, value in options.items() for word in _words(key, value, Path(scratch))]
        done = subprocess.run([place_of("program"), "analyze", name, f"--output={folder}", *words, "--",
                               *map(_text, sources)],
                              stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8-sig",
                              errors="replace")
        said = [line.removeprefix("earthrise: ") for line in done.stderr.splitlines()
                if line.startswith("earthrise: ")]
        if done.returncode != 0:
            reason = said[-1] if said else f"the program ended with status {done.returncode}."
            raise InputError(re.sub(r"--to\b", "end", reason).replace("--from", "start").replace(" -- ", " "))
        for line in said:
            if line.startswith("warning: "):
                warnings.warn(line.removeprefix("warning: "), EarthriseWarning, 3)
        record = json.loads((folder / f"{name}.json").read_bytes())
        files = [folder / each for each in record.get("files", [])]
        tables = {file.stem: _table(file.read_text("utf-8-sig")) for file in files if file.suffix == ".csv"}
        maps = {file.stem: _map(file.read_bytes()) for file in files if file.suffix == ".tif"}
        plots = {file.stem: file.read_bytes() for file in files if file.suffix == ".png"}
        table = tables["horizon"] if name == "horizon" else _table(done.stdout)
        return Results(table, maps, tables, plots, record)


def _words(key: str, value: Any, scratch: Path) -> list[str]:
    flag = "--" + _FLAGS.get(key, key).replace("_", "-")
    if value is None or isinstance(value, bool):
        return [flag] if value else []
    is_file = isinstance(value, (str, os.PathLike))
    if key == "keep_out" and not is_file:
        return [f"{flag}={_text(each)}" for each in value]
    if key in _THIRD_COLUMNS and not is_file:
        value = _write_places(key, value, scratch / f"given-{key}.csv")
    return [f"{flag}={_text(value)}"]


def _write_places(key: str, rows: Any, file: Path) -> Path:
    lines = [f"lat,lon,{_THIRD_COLUMNS[key]}"]
    for row in rows:
        if np.shape(row) not in ((2,), (3,)):
            raise InputError(f"{key} holds {row!r}. Give rows of lat, lon and any {_THIRD_COLUMNS[key]}.")
        lines.append(",".join(f"{each:.12f}" for each in row) + "," * (3 - len(row)))
    file.write_text("\n".join(lines))
    return file


def _text(value: Any) -> str:
    if isinstance(value, datetime):
        return (value if value.tzinfo else value.replace(tzinfo=timezone.utc)).isoformat()
    if isinstance(value, (str, os.PathLike)):
        return os.fsdecode(value)
    if isinstance(value, (numbers.Real, np.datetime64)):
        return str(value)
    return ",".join(repr(float(each)) for each in value)


def _table(text: str) -> Table:
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    columns = zip(*csv.reader(io.StringIO(text), delimiter=delimiter))
    return {name: _column(cells, delimiter) for name, *cells in columns}


def _column(cells: list[str], delimiter: str) -> NDArray[Any]:
    try:
        pointed = cells if delimiter == "," else [cell.replace(",", ".") for cell in cells]
        return np.array([float(cell or "nan") for cell in pointed])
    except ValueError:
        return np.array(cells)


def _map(tiff: bytes) -> NDArray[np.float32]:
    """Reads only what the program writes: square tiles of floats, each deflated."""
    order = "<" if tiff.startswith(b"II") else ">"
    is_big = struct.unpack_from(order + "H", tiff, 2)[0] == 43
    offset, size = (order + "Q", 8) if is_big else (order + "I", 4)
    start = struct.unpack_from(offset, tiff, size)[0]
    count_code = order + ("Q" if is_big else "H")
    tags = {}
    for n in range(struct.unpack_from(count_code, tiff, start)[0]):
        entry = start + struct.calcsize(count_code) + n * (4 + 2 * size)
        tag, kind, count = struct.unpack_from(order + "HH" + offset[1], tiff, entry)
        code = f"{order}{count}" + {3: "H", 4: "I", 16: "Q"}.get(kind, "x")
        place = entry + 4 + size
        if code[-1] != "x":
            if struct.calcsize(code) > size:
                place = struct.unpack_from(offset, tiff, place)[0]
            tags[tag] = struct.unpack_from(code, tiff, place)
    (width,), (height,), (side,) = tags[256], tags[257], tags[322]
    tiles = np.array([np.frombuffer(zlib.decompress(tiff[first:first + length]), order + "f4")
                      for first, length in zip(tags[324], tags[325])], np.float32)
    across = -(-width // side)
    rows = tiles.reshape(-1, across, side, side).swapaxes(1, 2).reshape(-1, across * side)
    return rows[:height, :width].copy()

"""Compiles models with OpenModelica, runs them against a viewer, and reads what both have written."""
import collections
import contextlib
import functools
import importlib
import json
import os
import pathlib
import re
import socket
import sqlite3
import subprocess
import sys
import tempfile

import numpy as np

ROOT = pathlib.Path(__file__).resolve().parents[2]
BUILD = pathlib.Path(os.environ.get("EARTHRISE_BUILD_DIR", ROOT / "build/release"))
OPENMODELICA = ROOT / "build/openmodelica"
EARTHRISE = BUILD / "bin/earthrise"
# What a model needs to load a library that was built with a sanitizer.
PRELOAD = {"LD_PRELOAD": os.environ.get("EARTHRISE_PRELOAD", "")}
SMALL = ["--size", "160x90", "--quality", "basic"]
FIXED_STEPS = ["-s=gbode", "-gbm=rungekutta", "-gbctrl=const"]


def omc(folder, script, library_path=""):
    """Runs a script with our library loaded, and no other within reach unless it is on `library_path`."""
    (folder / "script.mos").write_text(
        f'setModelicaPath("{library_path}"); loadFile("{BUILD}/modelica/Earthrise/package.mo");\n'
        f'{"loadModel(Modelica);" if library_path else ""} {script} getErrorString();')
    # What activating it would set. Optimising takes longer than it saves in these short runs.
    tools = {"PATH": f"{OPENMODELICA}/bin:{os.environ['PATH']}", "MAKEFLAGS": "OMC_CFLAGS_OPTIMIZATION=-O0",
             "CC": next(OPENMODELICA.glob("bin/*-conda-linux-gnu-cc")).name}
    return subprocess.run([OPENMODELICA / "bin/omc", "-n=1", "script.mos"], cwd=folder, text=True, check=True,
                          env=os.environ | tools, stdout=subprocess.PIPE).stdout


@functools.cache
def deaf_address():
    """A socket that holds a port without listening, and its address. So no test reaches a user's viewer."""
    holder = socket.socket()
    holder.bind(("127.0.0.1", 0))
    return holder, "127.0.0.1:%d" % holder.getsockname()[1]


class Model:
    def __init__(self, file, folder, library_path=""):
        self.name, self.folder = file.stem, folder
        said = omc(folder, f'loadFile("{ROOT}/tests/modelica/models/Parts/package.mo"); loadFile("{file}");'
                   f'buildModel({self.name}, outputFormat="csv");', library_path)
        assert (folder / self.name).exists(), said[-3000:]

    def start(self, viewer, *flags, keep="time", **values):
        """With no viewer it starts its own. Names in `values` have __ for a dot; `keep` picks results."""
        values = {"earthrise__startViewer": 2 if viewer else 3,
                  "earthrise__address": viewer.address if viewer else deaf_address()[1]} | values
        lines = [f"{name.replace('__', '.')}={value}\n" for name, value in values.items()]
        (self.folder / "values.txt").write_text("".join(lines))
        (self.folder / "result.csv").unlink(missing_ok=True)
        no_display = {name: value for name, value in os.environ.items() if not name.endswith("DISPLAY")}
        if not any(flag.startswith("-stepSize") for flag in flags):
            flags += ("-stepSize=0.01",)
        return subprocess.Popen(
            [self.folder / self.name, "-overrideFile=values.txt", "-r=result.csv", f"-variableFilter={keep}",
             *flags], cwd=self.folder, env=no_display | PRELOAD, text=True, stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT)

    def finish(self, process):
        """Its status, and what it printed."""
        try:
            said = process.communicate(timeout=600)[0]
        finally:
            process.kill()
        return process.returncode, said

    def run(self, viewer, *flags, **values):
        status, said = self.finish(self.start(viewer, *flags, **values))
        assert status == 0 and "warning" not in said, said
        return self.result()

    def result(self):
        with open(self.folder / "result.csv") as file:
            names = re.findall(r'"([^"]*)"', file.readline())
            return dict(zip(names, np.loadtxt(file, delimiter=",", ndmin=2).T))


class Viewer(contextlib.AbstractContextManager):
    """On a free port of the loopback address. It ends when its client has."""

    def __init__(self, *options, rate=0):
        self.process = subprocess.Popen(
            [EARTHRISE, "run", "--listen", "native://127.0.0.1:0", "--headless", "--once", f"--rate={rate}",
             *SMALL, *options], text=True, stderr=subprocess.PIPE)
        ready = next((line for line in self.process.stderr if line.startswith("ready")), "it ended")
        self.address = re.search(r"127\.0\.0\.1:\d+", ready)[0]

    def __exit__(self, failure, *_):
        try:
            if failure is None and self.process.returncode is None:
                said = self.process.communicate(timeout=120)[1]
                assert self.process.returncode == 0, said
        finally:
            self.process.kill()


@functools.cache
def schema():
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["protoc", f"--python_out={folder}", "schema.proto"], cwd=ROOT / "src/command",
                       check=True)
        sys.path.append(folder)
        return importlib.import_module("schema_pb2")


def rows(recording, query):
    with contextlib.closing(sqlite3.connect(f"file:{recording}?mode=ro", uri=True)) as database:
        return database.execute(query).fetchall()


class Recording:
    """Read from its tables. Names lack the model's own."""

    def __init__(self, file):
        self.commands = [(time / 1e9, schema().Command.FromString(data)) for time, data in rows(
            file, "select 0, command from opening union all select time, command from commands")]
        self.entities, self.aspects, names = {}, collections.defaultdict(dict), {}
        for time, command in self.commands:
            if command.HasField("entity"):
                name = command.entity.name.partition(".")[2]
                self.entities.setdefault(name, schema().Entity()).MergeFrom(command.entity)
                names[self.entities[name].index] = name
            elif command.things.index:
                aspect = schema().Aspect.Name(command.things.aspect).removeprefix("ASPECT_").lower()
                table = np.reshape(command.things.numbers[:], (len(command.things.index), -1))
                for index, row in zip(command.things.index, table):
                    self.aspects[names[index], aspect][time] = row

    def series(self, name, aspect="pose"):
        """Times, and a row of numbers for each."""
        values = self.aspects[name, aspect]
        return np.array(list(values)), np.array(list(values.values()))

    def last(self, name, aspect):
        return self.series(name, aspect)[1][-1]

    def of_kind(self, kind):
        return [getattr(command, kind) for _, command in self.commands if command.HasField(kind)]


def drawn_at(recording, time):
    """The entities of the picture that `render` draws for that time."""
    report = recording.with_suffix(".json")
    subprocess.run([EARTHRISE, "render", recording, f"--at={time}", "-o", recording.with_suffix(".png"),
                    "--report", report, *SMALL], check=True)
    return {it["name"].partition(".")[2]: it for it in json.loads(report.read_text())["entities"]}


def vector(result, name):
    return np.column_stack([result[f"{name}[{axis}]"] for axis in (1, 2, 3)])


def turned(poses, direction):
    """By the quaternions of rows of poses."""
    twice = 2 * np.cross(poses[..., 4:], direction)
    return direction + poses[..., 3:4] * twice + np.cross(poses[..., 4:], twice)

"""An hour's flight in twelve legs. Each has a new host, and a new client whose things come and go."""

import argparse
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

import earthrise

LEGS, LEG_SECONDS = 12, 300
# So each third of the hour sees the same places by day and by night.
LEGS_IN_A_DAY = 4
SCENE = """<scene>
  <terrain><elevation src="hills.tif" sea="true"/>
    <airfield start="46.5,8.5" end="46.51,8.52"/><forest/></terrain>
  <time utc="2026-06-21T18:55:00Z" rate="{rate}"/>
  <weather visibility="15000" wind-speed="8" rain="2"><cloud type="cumulus" cover="0.3" lightning="true"/>
    <sea state="4"/></weather>
  <connect protocol="vsap" port="0"/><connect protocol="native" port="0"/>
  <scenery><aircraft name="own" index="0" main="true"><emitter preset="contrail"/></aircraft></scenery>
  <camera name="tail" parent="own" offset="-32,0,-12" hidden="true"/>
  <texture name="tail" camera="tail" size="64x36"/><terrain-warning/><script src="count.lua"/>
  <overlay fit="width"><pfd size="0.15,0.15"/><radar at="0.15,0" size="0.15,0.15"/>
    <map at="0.3,0" size="0.15,0.15"/><synthetic-vision at="0.45,0" size="0.15,0.15"/>
    <image at="0.6,0" size="0.2,0.15" texture="tail"/><scope at="0.8,0" size="0.2,0.15" signal="own.roll"/>
    <text at="0,0.2" text="{{seconds:.2f}}"/></overlay>
</scene>"""


def place_at(seconds):
    """Round the airfield, over land and sea, once in two legs."""
    angle = np.pi * seconds / LEG_SECONDS
    heading = (np.degrees(angle) + 90) % 360
    return 46.5 + 0.08 * np.cos(angle), 8.5 + 0.116 * np.sin(angle), 900, heading, 0, 10


def write_world(folder, speed):
    x, y = np.meshgrid(*[np.linspace(-1, 1, 1024, dtype=np.float32)] * 2)
    # GeoTIFF's pixel size, tie point and keys.
    tags = {33550: (1 / 1024, 1 / 1024, 0.0), 33922: (0.0, 0.0, 0.0, 8.0, 47.0, 0.0),
            34735: (1, 1, 0, 3, 1024, 0, 1, 2, 1025, 0, 1, 2, 2048, 0, 1, 4326)}
    heights = 150 + 1500 * x + 120 * np.sin(40 * x) * np.cos(37 * y)
    Image.fromarray(heights).save(folder / "hills.tif", tiffinfo=tags)
    (folder / "count.lua").write_text("function frame(time) er.signal{name = 'seconds', value = time} end")
    (folder / "scene.xml").write_text(SCENE.format(rate=speed * 86400 / (LEGS_IN_A_DAY * LEG_SECONDS)))


def fly(leg, program, folder, addresses, speed):
    times = leg * LEG_SECONDS + np.arange(0, LEG_SECONDS, 0.5)
    rows = [",".join(map(str, (it, *place_at(it)))) for it in times]
    (folder / "leg.csv").write_text("\n".join(["time,lat,lon,height,heading,pitch,roll", *rows]))
    with subprocess.Popen([program, "send", folder / "leg.csv", "--speed", str(speed), "--to",
                           "vsap://" + addresses["vsap"]], stderr=subprocess.DEVNULL) as host, \
            earthrise.connect(addresses["native"], mode="real-time", start="never") as client:
        things, begun = [], time.monotonic()
        while host.poll() is None:
            lat, lon, *_ = place_at(times[0] + (time.monotonic() - begun) * speed + 20)
            things.append(client.add(model=("helicopter", "airliner", "ship")[len(things) % 3],
                                     pos=(lat, lon, 800), emitter={"preset": "smoke"}))
            if len(things) > 20:
                things[-21].remove()
            client.sync()
            time.sleep(2 / speed)
    assert host.returncode == 0
    return len(things)


def main():
    parser = argparse.ArgumentParser(prog="scripts/soak", description=__doc__)
    parser.add_argument("program", help=argparse.SUPPRESS)
    parser.add_argument("--speed", type=float, default=10, help="seconds of flight in each real one (10)")
    parser.add_argument("--size", default="480x270")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, open(Path(name, "log"), "w") as log:
        folder = Path(name)
        write_world(folder, options.speed)
        viewer = subprocess.Popen([options.program, "run", "scene.xml", "--headless", "--validate",
                                   "--follow=chase", "--size", options.size, "--record", "run.rec",
                                   "--memory", "300"],
                                  cwd=folder, stderr=log)
        try:
            while not (ready := re.search("^ready.*\n", (folder / "log").read_text(), re.M)):
                assert viewer.poll() is None
                time.sleep(0.2)
            resident = []
            for leg in range(LEGS):
                count = fly(leg, options.program, folder, dict(re.findall(r"(\w+)://([\d.:]+)", ready[0])),
                            options.speed)
                status = Path(f"/proc/{viewer.pid}/status").read_text()
                resident.append(int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1024)
                print(f"leg {leg + 1}: {resident[-1]:.0f} MiB, {count} things", flush=True)
        finally:
            viewer.terminate()
            viewer.wait()
            print((folder / "log").read_text(), end="", file=sys.stderr)
    growth = max(resident[8:]) / max(resident[4:8]) - 1
    print(f"The last twenty minutes took {growth:+.1%} more memory than the twenty before; 5% is allowed.")
    return viewer.returncode != 0 or growth > 0.05


if __name__ == "__main__":
    sys.exit(main())

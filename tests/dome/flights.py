"""A host, and the frame logs of those who draw it."""

import math

SCENERY = """<connect protocol="vsap" port="0"/><scenery>
  <aircraft name="own" index="0" main="true" model="none"/><aircraft name="other" index="1" model="none"/>
  <entity name="load" parent="other" offset="0,0,9" model="none"/>
  <entity name="truck" model="none" pos="45,5,0" clamp="conformal"/></scenery>"""


def fly(desk, leader):
    """Two aircraft circle for ever. Returns where the leader leads."""
    rows = [
        f"{n / 20},{index},{45 + 0.01 * math.sin(n / 40) + index / 1e3},"
        f"{5 + 0.01 * math.cos(n / 40)},900,{-n % 360},0,9"
        for n in range(251) for index in (0, 1)
    ]
    desk.write("track.csv", "\n".join(["time,index,lat,lon,height,heading,pitch,roll", *rows]))
    ready = leader.says(r"^ready.*(vsap://[\d.:]+), leading on ([\d.:]+)")
    return f"send track.csv --loop --to {ready[1]}", ready[2]


def digests(desk, name):
    """By the frames' numbers."""
    file = desk.folder / f"{name}.csv"
    rows = file.read_text().split("\n")[1:-1] if file.exists() else []
    return {int(row.split(",")[0]): row.split(",")[2] for row in rows}


def frames_in_common(desk, names, after=0):
    """The latest run of frames that all have drawn, none left out. Each must have the leader's digest."""
    logs = [digests(desk, name) for name in names]
    wanted = digests(desk, "leader")
    for name, log in zip(names, logs):
        assert all(wanted.get(frame, digest) == digest for frame, digest in log.items()), name
    frame = min(max(log, default=0) for log in logs)
    run = []
    while frame > after and all(frame in log for log in logs):
        run.append(frame)
        frame -= 1
    return run

import os
import signal
import time

from conftest import eventually
from flights import SCENERY, digests, fly, frames_in_common
from geometry import DOME, Room


def test_fifteen_nodes_agree_through_a_kill_a_pause_and_a_restart(desk):
    desk.run("calibrate -o dome.mpcdi", DOME)
    view = f"run {desk.scene(more=SCENERY)} --display dome.mpcdi --headless --quality basic"
    leader = desk.start(
        f"{view} --lead 127.0.0.1:0 --deadline 8 --frame-log leader.csv --report report.json",
        # Each node still keeps the whole world, and warps and blends. Drawing that world too would
        # take two cores five minutes.
        "--pattern",
        os.environ.get("EARTHRISE_NODES_PATTERN", "grid"))
    host, address = fly(desk, leader)
    desk.start(host)

    def join(name):
        return desk.start(f"{view} --join {address} --channel {name} --size 24x15 --frame-log {name}.csv",
                          LP_NUM_THREADS="0")

    def go_on(names, count):
        first = max(digests(desk, "leader"))
        return eventually(
            lambda: time.sleep(1) or len(run := frames_in_common(desk, names, first)) >= count and run, 700)

    names = list(Room(DOME).projectors)
    nodes = {name: join(name) for name in names}
    run = go_on(names, 1000)
    assert len({digest for frame, digest in digests(desk, "leader").items() if frame in run}) >= 1000

    killed, paused, restarted, *rest = names
    nodes[killed].kill()
    nodes[restarted].kill()
    nodes[paused].send_signal(signal.SIGSTOP)
    # For longer than the leader keeps frames for it.
    go_on(rest, 260)
    nodes[paused].send_signal(signal.SIGCONT)
    nodes[restarted] = join(restarted)
    go_on(names[1:], 50)

    leader.stop()
    for name in names[1:]:
        nodes[name].ends_well()
    report = desk.json("report.json")
    assert report["datagrams"]["received"] > 100
    known = {node["name"]: node for node in report["cluster"]["nodes"]}
    assert len(report["cluster"]["nodes"]) == 15 and known.pop(killed)["state"] == "gone"
    assert all(node["state"] == "in step" and not node["differences"] for node in known.values())
    assert all(known[name]["snapshots"] == 1 for name in rest)

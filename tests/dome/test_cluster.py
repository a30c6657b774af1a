"""Leaders, nodes, their links and their launcher."""

import getpass
import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest

from conftest import PROGRAM, eventually
from flights import SCENERY, digests, fly, frames_in_common
from geometry import ROOT

SMALL = "--headless --quality basic --size 48x32"
CHANNELS = '<display><channel name="a" fov="40" rot="-40,0,0"/><channel name="it\'s $b" fov="40"/></display>'


def test_three_nodes_agree_across_namespaces_that_lose_packets(desk):
    def namespace(*words):
        holder = desk.spawn(*words, "sh", "-c", "echo made; exec sleep 900")
        holder.says("made", "out")
        return holder, ("nsenter", "--preserve-credentials", "-U", "-n", "-t", holder.pid)

    def set_up(inside, script):
        shell = desk.spawn(*inside, "sh", "-ec", script, PATH=os.environ["PATH"] + ":/usr/sbin:/sbin")
        shell.ends_well()
        return shell.said("out")

    _, hub = namespace("unshare", "-rn")
    lose = """nft add table ip t; nft add chain ip t c '{ type filter hook input priority 0; }'
      nft add rule ip t c meta l4proto tcp numgen random mod 100 lt 5 counter drop"""
    set_up(hub, f"ip link set lo up; ip address add 10.9.0.1/32 dev lo; {lose}")
    view = f"run {desk.scene(more=SCENERY)} {SMALL}"
    assert "must be authenticated" in desk.complaint(f"{view} --lead 10.9.0.1:5700")
    leader = desk.spawn(*hub, PROGRAM, *view.split(),
                        *"--lead 10.9.0.1:5700 --key secret --deadline 0.15".split(),
                        *"--frame-log leader.csv --report report.json".split())
    desk.spawn(*hub, PROGRAM, *fly(desk, leader)[0].split())
    assert (desk.folder / "secret").stat().st_mode & 0o77 == 0

    insides = []
    for n in (1, 2, 3):
        holder, inside = namespace(*hub, "unshare", "-n")
        set_up(
            hub,
            f"ip link add v{n} type veth peer name e netns {holder.pid};"
            f"ip address add 10.9.{n}.1/24 dev v{n};"
            f"ip link set v{n} up")
        set_up(
            inside,
            f"ip address add 10.9.{n}.2/24 dev e; ip link set e up;"
            f"ip route add 10.9.0.1 via 10.9.{n}.1; {lose}"
        )
        desk.spawn(*inside, PROGRAM,
                   *f"{view} --join 10.9.0.1:5700 --key secret --node n{n} --frame-log n{n}.csv".split())
        insides.append(inside)
    names = ["n1", "n2", "n3"]
    eventually(lambda: min(len(digests(desk, name)) for name in names) > 300)
    eventually(lambda: frames_in_common(desk, names))

    # A cable is pulled, and put back.
    set_up(hub, "ip link set v1 down")
    leader.says('node "n1" is (silent|gone)')
    cut = max(digests(desk, "leader"))
    eventually(lambda: frames_in_common(desk, names[1:], cut))
    set_up(hub, "ip link set v1 up")
    eventually(lambda: frames_in_common(desk, names, cut))
    leader.stop()
    for inside in (hub, *insides):
        assert int(re.search(r"packets (\d+)", set_up(inside, "nft list ruleset"))[1]) > 5
    assert not any(node["differences"] for node in desk.json("report.json")["cluster"]["nodes"])


def test_only_nodes_with_the_key_come_in_and_they_wait_for_a_new_leader(desk):
    view = f"run {desk.scene()} {SMALL}"
    desk.run(f"{view} --lead 0 --key other --duration 0")
    leader = desk.start(f"{view} --lead 127.0.0.1:0 --key secret --report report.json")
    address = leader.says(r"leading on (\S+)")[1]
    strangers = [desk.start(f"{view} --join {address} {key}") for key in ("", "--key other")]
    node = desk.start(f"{view} --join {address} --key secret --node known")
    node.says("^ready")
    for stranger in strangers:
        stranger.says("no leader answers")
        assert "ready" not in stranger.said()
        stranger.stop()
    leader.says("has another key, or none, and is kept out")
    assert "nothing to draw within --duration" in desk.complaint(f"{view} --join {address} --duration 0.5")
    leader.kill()
    leader.wait()
    leader = desk.start(f"{view} --lead {address} --key secret --report report.json --deadline 5")
    leader.says('node "known" is in step')
    leader.stop()
    node.ends_well()
    assert [node["name"] for node in desk.json("report.json")["cluster"]["nodes"]] == ["known"]
    assert "not a cluster's key" in desk.complaint(f"{view} --join {address} --key scene.xml")


def test_nodes_that_differ_are_named_and_others_may_keep_their_files_elsewhere(desk):
    def copy(folder, corner=1, height=9, fov=40):
        desk.write(f"{folder}/m.obj", f"v 0 0 0\nv {corner} 0 0\nv 0 1 0\nf 1 2 3\n")
        desk.scene(f'<display><channel name="a" fov="{fov}"/></display>',
                   f'<scenery><entity model="m.obj" pos="1,2,{height}"/></scenery>', f"{folder}/scene.xml")
        return f"run {folder}/scene.xml {SMALL}"
    leader = desk.start(copy("first") + " --lead 0 --deadline 5 --report report.json")
    address = leader.says(r"leading on (\S+)")[1]
    for name, changes in (("same", {}), ("model", {"corner": 2}), ("place", {"height": 8}),
                          ("view", {"fov": 41})):
        desk.start(f"{copy(name, **changes)} --join {address} --node {name}")
        leader.says(f'node "{name}" is in step')
        shutil.rmtree(desk.folder / "first", ignore_errors=True)
    leader.stop()
    assert {node["name"]: node["differences"] for node in desk.json("report.json")["cluster"]["nodes"]} == {
        "same": [], "model": ['data: "m.obj"'], "place": ["scene"], "view": ["display"]}
    assert 'node "model" differs from the leader in its data: "m.obj"' in leader.said()
    assert "warning" not in desk.processes[1].said()


def test_a_node_draws_the_leaders_moment_of_a_replay(desk):
    desk.write("t.csv", "time,lat,lon,height,heading,pitch,roll\n0,45,5,900,0,0,0\n10,45,5.01,900,90,20,40\n")
    view = f"run t.csv {SMALL} --time 2026-06-21T12:00Z --validate"
    leader = desk.start(f"{view} --lead 0 --at 7 --speed 0 --deadline 5 --frame-log leader.csv")
    node = desk.start(f"{view} --frame-log node.csv --screenshot node.png --join",
                      leader.says(r"leading on (\S+)")[1])
    eventually(lambda: len(frames_in_common(desk, ["node"])) > 60)
    leader.stop()
    node.ends_well()
    wanted = desk.render("t.csv --quality basic --size 48x32 --time 2026-06-21T12:00Z --at 7")
    assert np.abs(desk.picture("node.png") - wanted).mean() < 0.01 < wanted.std()


def test_a_pattern_that_the_scene_names_is_the_leaders_to_take_away(desk):
    view = f"""run {desk.scene('<display pattern="white"/>')} {SMALL} --time 2026-06-21T12:00Z"""
    leader = desk.start(f"{view} --lead 0 --pattern none --deadline 5")
    address = leader.says(r"leading on (\S+)")[1]
    for name, own in (("led", ""), ("own", "--pattern white")):
        node = desk.start(f"{view} --join {address} {own} --screenshot {name}.png")
        node.says("^ready")
        node.stop()
    assert desk.picture("led.png").mean() < 0.95 * desk.picture("own.png").min()


def children_of(process):
    return [
        int(pid) for task in Path(f"/proc/{process.pid}/task").iterdir()
        for pid in (task / "children").read_text().split()
    ]


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] == "Z"
    except (FileNotFoundError, ProcessLookupError):
        return True


def write_cluster(desk, words="", node=""):
    desk.scene(CHANNELS, name="my room/scene.xml")
    return desk.write(
        "my room/cluster.xml", f"""<cluster scene="scene.xml" deadline="5" options="--size 48x32" {words}>
      <node name="first" channels="a"/><node name="second; one" channels="it's $b" {node}/></cluster>""")


def test_cluster_starts_its_nodes_again_and_none_outlives_it(desk):
    leader = desk.start("cluster --headless --quality basic", write_cluster(desk))
    leader.says(r"^first +local +in step +[\d.]+ +0 +a\nsecond; one +local +in step +[\d.]+ +0 +it's \$b$",
                "out")
    os.kill(children_of(leader)[0], signal.SIGKILL)
    leader.says(r"ended \(signal 9\), and is started again(.|\n)*is in step")
    nodes = children_of(leader)
    assert len(nodes) == 2 and not any(b"key" in Path(f"/proc/{pid}/cmdline").read_bytes() for pid in nodes)
    leader.kill()
    eventually(lambda: all(map(has_ended, nodes)))


def test_a_nodes_options_come_before_the_clusters_and_twins_are_named(desk):
    desk.scene(CHANNELS)
    plan = desk.write("c.xml", """<cluster scene="scene.xml" deadline="5" options="--size 48x32">
      <node name="one" channels="a" options="--size=64x40 --screenshot one.png"/>
      <node name="two" channels="a" options="--report two.json"/></cluster>""")
    leader = desk.start("cluster --headless --quality basic --stereo top-bottom", plan)
    leader.says(r"(is in step(.|\n)*){2}")
    leader.stop()
    assert desk.picture("one.png").shape[:2] == (40, 64)
    assert [camera["name"] for camera in desk.json("two.json")["cameras"]] == ["a left", "a right"]
    assert 'nodes "one" and "two" both draw the channel "a"' in leader.said()
    assert "`earthrise cluster`" in desk.complaint("run --headless", plan)


@pytest.mark.skipif(not Path("/usr/sbin/sshd").exists(), reason="needs the package openssh-server")
def test_cluster_starts_a_node_over_ssh(desk):
    if os.geteuid() == 0:
        Path("/run/sshd").mkdir(exist_ok=True)
    for name in ("host", "user"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", desk.folder / name], check=True)
    here = desk.folder
    desk.write("sshd", f"HostKey {here}/host\nAuthorizedKeysFile {here}/user.pub\nStrictModes no\nUsePAM no\n"
                       f"SetEnv XDG_CACHE_HOME={here}/cache 'TSAN_OPTIONS={os.getenv('TSAN_OPTIONS', '')}'\n")
    # The server talks through a pipe, and listens nowhere.
    desk.write(
        "ssh", f"Host far\nUser {getpass.getuser()}\nIdentityFile {here}/user\nStrictHostKeyChecking no\n"
        f"UserKnownHostsFile {here}/known\nProxyCommand /usr/sbin/sshd -i -f {here}/sshd\n")
    remote = f'host="far" program="{PROGRAM}" options="--headless --report far.json"'
    assert "on another machine. Add address=" in desk.complaint("cluster", write_cluster(desk, node=remote))
    leader = desk.start("cluster --headless --quality basic",
                        write_cluster(desk, f'address="127.0.0.1:0" ssh="ssh -F {here}/ssh"', remote))
    leader.says(r"^second; one +far +in step", "out")
    leader.stop()
    report = desk.json("my room/far.json")
    assert report["frames"] > 0 and report["quality"] == "basic" and report["cameras"][0]["name"] == "it's $b"


def test_the_examples_nodes_share_out_the_dome(desk):
    example = ROOT / "examples/dome/cluster.xml"
    leader = desk.start(
        "cluster --headless --quality basic --pattern names --deadline 20 --report report.json", example)
    leader.says(r"(is in step(.|\n)*){5}")
    leader.stop()
    nodes = desk.json("report.json")["cluster"]["nodes"]
    assert len({name for node in nodes for name in node["channels"].split(",")}) == 15
    assert not any(node["differences"] for node in nodes)
    assert desk.run("info", example.with_name("monitors.xml")).said("out").count("warped: true") == 15

"""A scene at each of the manual's limits opens, and one just past it is refused by that number."""

from pathlib import Path

import pytest

MANUAL = (Path(__file__).parents[2] / "docs/limits.md").read_text()


def many(pattern, around="{}"):
    return lambda count: around.format("".join(pattern.format(n=n, before=n - 1) for n in range(count)))


def along(count, kind):
    return many('<point at="{n},0,0"/>', f'<path name="p" type="{kind}" speed="1">{{}}</path>')(count)


SCENES = {
    "entities": (20_000, many('<entity model="none"/>', "<scenery>{}</scenery>")),
    "entities that carry one another": (16, lambda count: many(
        '<entity name="e{n}" parent="e{before}" model="none"/>',
        '<scenery><entity name="e-1" model="none" pos="0,0,0"/>{}</scenery>')(count - 1)),
    "emitters on an entity": (64, many('<emitter name="e{n}" preset="smoke"/>',
                                       '<scenery><entity model="none">{}</entity></scenery>')),
    "bytes of a label": (1000, many("a", '<scenery><entity shape="label" text="{}"/></scenery>')),
    "cameras": (16, many('<camera name="c{n}" at="1,0,0" look-at="0,0,0"/>')),
    "layers of cloud": (3, many('<cloud cover="0.2" base="{n}500"/>', "<weather>{}</weather>")),
    "overlays": (4096, many('<overlay name="o{n}"/>')),
    "overlays around an overlay": (32, many('<overlay name="o{n}" parent="o{before}"/>',
                                            '<overlay name="o-1"/>{}')),
    "bytes of an overlay's text": (10_000, many("a", '<overlay type="text" text="{}"/>')),
    "points of a line or a polygon": (100_000, many("0,1 ", '<overlay type="line" points="{}"/>')),
    "signals": (16_384, many('<signal name="s{n}" value="1"/>')),
    "textures, materials, paths and lidars, each": (256, many(
        '<texture name="t{n}" size="1x1" pixels="1"/>')),
    "points of a path": (10_000, lambda count: along(count, "polyline")),
    "points of a Bézier curve": (32, lambda count: along(count, "bezier")),
}


@pytest.mark.parametrize("what", SCENES)
def test_a_limit_is_where_the_manual_says(desk, what):
    most, scene_of = SCENES[what]
    assert f"| {what} | {most:,} |" in MANUAL
    desk.run(f"info {desk.scene(more=scene_of(most))}")
    assert str(most) in desk.complaint(f"info {desk.scene(more=scene_of(most + 1))}").replace(",", "")

"""Weather, particles and what stands on the ground, from Python's words."""

import json

import numpy as np
import pytest

import earthrise
from earthrise import InputError

NOON = "2026-06-21T12:00:00Z"


def square(lat, lon, half):
    return [(lat - half, lon - half), (lat - half, lon + half), (lat + half, lon + half),
            (lat + half, lon - half)]


def test_all_that_stands_on_the_ground_is_met_by_questions(tmp_path):
    ring = [[lon, lat] for lat, lon in square(10.02, 0, 1e-4)]
    (tmp_path / "houses.geojson").write_text(json.dumps({
        "type": "Feature", "properties": {"height": 25},
        "geometry": {"type": "Polygon", "coordinates": [ring + ring[:1]]}}))
    (tmp_path / "parked.csv").write_text("lat,lon\n10.03,0\n")
    with earthrise.Scene() as scene:
        scene.set_terrain(airfield=dict(start=(10, -0.01), end=(10, 0.01), start_height=30),
                          lake=dict(points=square(10.05, 0, 0.002), height=7), forest=True,
                          surface=[dict(kind="sand", points=square(10.1, 0, 0.01))],
                          buildings=tmp_path / "houses.geojson",
                          models=dict(src=tmp_path / "parked.csv", model="airliner"))
        assert scene.height(10, 0) == pytest.approx(30, abs=0.01)
        lats = np.array([10, 10.05, 10.02, 10.03])
        down = scene.sight([(lat, 0, 100) for lat in lats], [(lat, 0, -10) for lat in lats])
        assert down[:3] == pytest.approx([70, 93, 75], abs=0.02)
        assert 92 < down[3] < 97


def test_weather_and_particles_show():
    with earthrise.Scene(size=(48, 32), quality="basic", validate=True) as scene:
        scene.set_terrain(body="earth")
        scene.set_frame(pos=(10, 0, 0))
        scene.set_time(NOON)
        scene.camera("eye", at=(0, 0, 5), look_at=(30, 0, 8))
        last = scene.render().color.astype(int)

        def changes():
            nonlocal last
            before, last = last, scene.render().color.astype(int)
            return np.abs(last - before).max() > 20

        assert not changes()
        scene.set_weather(cloud=dict(type="stratus", cover=1, base=300), rain=4, sea=dict(state=3))
        assert changes()
        stack = scene.add(model="none", at=(30, 0, 0),
                          emitter=dict(size=[2, 6], colors=[(1, 0, 0), (0, 0, 1)]))
        assert changes()
        stack.change(downwash=dict(surface="snow"))
        assert changes()
        with pytest.raises(InputError, match="not above its base"):
            scene.set_weather(cloud=dict(base=900, top=500))

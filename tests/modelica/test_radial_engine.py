import numpy as np
from numpy.testing import assert_allclose

import rig

MODEL = "examples/radial_engine/RadialEngine.mo"


def test_the_recording_holds_the_motion_of_master_and_link_rods(model, tmp_path):
    with rig.Viewer("--record", tmp_path / "run.rec") as viewer:
        model.run(viewer, "-stopTime=10", "-noEventEmit")
    recording = rig.Recording(tmp_path / "run.rec")
    times, hub = recording.series("hub")
    assert_allclose(times, np.arange(1001) / 100, atol=1e-9)
    crank = 1.5 * np.pi * times
    assert_allclose(hub[:, 1:3], 0.07 * np.column_stack([-np.sin(crank), np.cos(crank)]), atol=1e-9)
    master = 0.07 * np.cos(crank) + np.sqrt(0.3**2 - (0.07 * np.sin(crank))**2)
    assert_allclose(recording.series("cylinder[1].piston")[1][:, 2], master, atol=1e-9)

    # Each rod runs from its place on the hub to a piston that stays in its bore.
    for n in range(7):
        bore = np.array([0, -np.sin(2 * np.pi * n / 7), np.cos(2 * np.pi * n / 7)])
        rod, piston = (recording.series(f"cylinder[{n + 1}].{part}")[1] for part in ("rod", "piston"))
        half = rig.turned(rod, np.array([0.235 / 2, 0, 0]))
        assert_allclose(rod[:, :3] - half, hub[:, :3] + rig.turned(hub, 0.065 * bore), atol=1e-9)
        assert_allclose(rod[:, :3] + half, piston[:, :3], atol=1e-9)
        assert_allclose(np.cross(piston[:, :3], bore), 0, atol=1e-9)
    drawn = rig.drawn_at(tmp_path / "run.rec", 6.17)["cylinder[1].piston"]
    assert_allclose(drawn["at"], [0, 0, master[617]], atol=1e-6)

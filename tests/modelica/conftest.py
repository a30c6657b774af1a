import os

import pytest

import rig


def pytest_sessionfinish(session, exitstatus):
    """Tells ctest of a skip."""
    if exitstatus == 0 and session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped"):
        session.exitstatus = 77


@pytest.fixture(scope="session")
def openmodelica():
    if not (rig.OPENMODELICA / "bin/omc").exists():
        absent = pytest.fail if os.environ.get("EARTHRISE_REQUIRE_OPENMODELICA") else pytest.skip
        absent(f"OpenModelica is not in {rig.OPENMODELICA}; scripts/test fetches it from conda-forge")


@pytest.fixture(scope="module")
def model(request, openmodelica, tmp_path_factory):
    """The test file's MODEL, compiled."""
    return rig.Model(rig.ROOT / request.module.MODEL, tmp_path_factory.mktemp("model"))

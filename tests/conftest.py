import os
from pathlib import Path

import pytest

from tests.servers import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by many tests, each with tables of its own."""
    running = Server(tmp_path_factory.mktemp("data"))
    yield running
    running.stop()


@pytest.fixture
def own_server(tmp_path):
    """For a test that stops or kills it."""
    running = Server(tmp_path / "data")
    yield running
    running.kill()


@pytest.fixture(scope="session")
def samples():
    """The folder of other people's real files, which are not part of the project."""
    folder = os.environ.get("TABLEWRIGHT_SAMPLES")
    if not folder or not Path(folder).is_dir():
        pytest.skip("TABLEWRIGHT_SAMPLES does not name a folder of sample files.")
    return Path(folder)


def needs(program, name):
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This needs {name} to be installed.")


@pytest.fixture(scope="session")
def postgres():
    from tests import services

    needs(services.INITDB, "PostgreSQL")
    running = services.Postgres()
    yield running
    running.close()


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    """The URL of an empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'empty.sqlite'}"
    return request.getfixturevalue("postgres").database()

"""The short form of the fault run. Each part checks for itself that nothing was lost or applied twice."""

import sys

import pytest

if sys.platform != "linux":
    pytest.skip("The faults are made with Linux's own means.", allow_module_level=True)

from benchmarks import faults

INTACT = "none lost or doubled"


def test_kills_under_load(tmp_path):
    assert INTACT in faults.kills(tmp_path, 2)


def test_sigterm_drains(tmp_path):
    assert INTACT in faults.sigterm(tmp_path)


def test_full_disk(tmp_path):
    assert INTACT in faults.full_disk(tmp_path)


def test_database_goes_away_and_returns(tmp_path, postgres):
    outcome = faults.database_away(tmp_path, postgres, 1)
    assert INTACT in outcome and "database is not answering" in outcome


def test_clients_that_stop_reading_hold_up_nobody(tmp_path):
    assert INTACT in faults.deaf_clients(tmp_path, 2, patience=0.5)

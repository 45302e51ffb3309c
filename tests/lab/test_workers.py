"""`simulate` as a real process: on a real Dask cluster on loopback, and under Ctrl-C."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

JOB = ("-m", "tablewright", "simulate", "change", "--max-steps", "200", "--seed", "3", "--json")
# The first worker to play this bot holds on to its game, and says who it is, so that it surely dies in mid-game.
STALLING = """
import os, time

class Bot:
    def choose(self, match, seat, rng):
        if (mark := os.environ.get("STALL")) and match.game.chapter(match.state) > 1:
            try:
                os.symlink(str(os.getpid()), mark)
                time.sleep(120)
            except FileExistsError:
                pass
        return match.suggest(seat, rng)
"""


@pytest.fixture
def start(tmp_path):
    with ExitStack() as stack:

        def start(*arguments, **environment):
            with (tmp_path / "errors").open("a") as errors:
                process = subprocess.Popen(
                    [sys.executable, *arguments],
                    cwd=tmp_path,
                    env={**os.environ, **environment},
                    stdout=subprocess.PIPE,
                    stderr=errors if "tablewright" not in arguments else subprocess.PIPE,
                    text=True,
                    start_new_session=True,
                    # A shell's background job would otherwise hand down its deafness to Ctrl-C.
                    preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
                )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield start


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def rows(path):
    return path.read_text().splitlines()[1:] if path.exists() else []


def result(process):
    out, err = process.communicate(timeout=120)
    return {**json.loads(out or "{}"), "seconds": None}, process.returncode, err


def test_cluster_gives_the_same_result_though_a_worker_is_killed(start, tmp_path):
    distributed = pytest.importorskip("distributed")
    (tmp_path / "bot.py").write_text(STALLING)
    job, mark = (*JOB, "--games", "12", "--bots", "bot.py:Bot,random"), tmp_path / "stalled"
    here = start(*job, "--workers", "1", "--csv", "here.csv")
    loopback = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    file = ("--scheduler-file", str(tmp_path / "scheduler.json"))
    scheduler = start("-m", "distributed.cli.dask_scheduler", "--port", "0", *loopback, *file)
    worker = ("-m", "distributed.cli.dask_worker", "--no-nanny", "--nthreads", "1", *loopback, *file)
    workers = {process.pid: process for process in (start(*worker, STALL=str(mark)) for _ in range(2))}
    with distributed.Client(scheduler_file=file[1], set_as_default=False, timeout=120) as client:
        client.wait_for_workers(2, timeout=120)
        address = client.scheduler.address

    there = start(*job, "--scheduler", address, "--csv", "there.csv")
    until(mark.is_symlink)
    workers[int(mark.readlink().name)].kill()
    assert result(there) == (expected := result(here))
    assert (expected[0]["games"], expected[0]["crashed"], expected[1:]) == (12, 0, (0, ""))
    assert rows(tmp_path / "there.csv") == rows(tmp_path / "here.csv")

    endless = start(*JOB, "--games", "100000", "--scheduler", address, "--csv", "cut.csv")
    until(lambda: rows(tmp_path / "cut.csv"))
    scheduler.kill()
    totals, status, complaint = result(endless)
    assert (status, complaint.count("\n"), totals["games"]) == (1, 1, len(rows(tmp_path / "cut.csv"))), complaint
    assert address in complaint


@pytest.mark.parametrize("workers", ["1", "2"])
def test_ctrl_c_keeps_the_finished_games(start, tmp_path, workers):
    files = ("--csv", "games.csv", "--report", "report.html", "--save", "games")
    process = start(*JOB, "--games", "100000", "--workers", workers, *files)
    until(lambda: len(rows(tmp_path / "games.csv")) >= 3)
    os.killpg(process.pid, signal.SIGINT)
    totals, status, complaint = result(process)
    assert (status, complaint.count("\n")) == (130, 1)
    assert 3 <= totals["games"] == len(rows(tmp_path / "games.csv")) == len(list((tmp_path / "games").iterdir()))
    assert "Stopped by Ctrl-C" in (tmp_path / "report.html").read_text()

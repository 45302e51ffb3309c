"""Tables in memory: one does not hold up the others, and idle ones leave."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tablewright.games.change import challenges
from tablewright.hosting import rounds, shelf, stand_ins
from tablewright.hosting.errors import Away
from tests.hosting.pages import Page
from tests.hosting.tables import EASY, eventually, inside, refusal, story, waiting
from tests.servers import Server, play_suggestions

pytestmark = pytest.mark.filterwarnings("ignore:The base_url")


@pytest.mark.parametrize(("module", "name"), [(challenges, "score"), (stand_ins, "suggestion")])
def test_other_tables_play_while_one_is_busy(tmp_path, monkeypatch, module, name):
    began, others_done, real = threading.Event(), threading.Event(), getattr(module, name)

    def slow(*arguments):
        if not began.is_set():
            began.set()
            assert others_done.wait(20)
        return real(*arguments)

    with inside(tmp_path) as server, ThreadPoolExecutor(1) as pool:
        (_, (ann, bob)), (_, others) = server.demo(seats=2), server.demo()
        ann.do("challenge", EASY)
        monkeypatch.setattr(module, name, slow)
        busy = pool.submit(lambda: bob.do("pass") if name == "score" else bob.suggestion())
        assert began.wait(20)
        play_suggestions(others, 5)
        others_done.set()
        busy.result()


def test_idle_table_leaves_memory_and_comes_back_to_a_page_that_stayed_open(tmp_path):
    hurry = "from tablewright.hosting import rounds, shelf; shelf.IDLE_SECONDS = rounds.EVERY_SECONDS = 0.05"
    server = Server(tmp_path, prelude=hurry)
    try:
        (_, (ann, bob, _)), _ = server.demo(), server.demo()
        ann.do("challenge", EASY)
        with Page(bob) as page:
            eventually(lambda: "tablewright_tables_in_memory 0.0" in server.http.get("/metrics").text)
            ann.do("table.chat", "Awake?")
            assert page.reads("Awake?")["up"]
    finally:
        server.stop()


def test_least_used_tables_leave_when_there_are_too_many(tmp_path, monkeypatch):
    monkeypatch.setattr(shelf, "MOST_IN_MEMORY", 2)
    with inside(tmp_path) as server:
        tables = [server.demo()[0].table for _ in range(4)]
        eventually(lambda: set(server.http.app.state.club.shelf.places) == set(tables[2:]))


def test_command_stored_but_not_confirmed_is_applied_once(tmp_path):
    with inside(tmp_path) as server:
        _, (ann, *_) = server.demo()
        commit = server.storage.commit

        def unconfirmed(writes):
            server.storage.commit = commit
            commit(writes)
            raise Away("The database is not answering.")

        server.storage.commit = unconfirmed
        assert refusal(ann.send("table.chat", "Once", 1, "k")) == (503, "unavailable")
        assert ann.send("table.chat", "Once", 1, "k").is_success
        assert story(ann).count("Once") == 1


def test_bot_that_could_not_save_its_move_goes_on_by_itself(tmp_path, monkeypatch):
    monkeypatch.setattr(rounds, "EVERY_SECONDS", 0.05)
    with inside(tmp_path) as server:
        host, (ann, _) = server.demo(seats=2)
        host.do("table.seat", {"seat": "p2", "to": "bot"})
        commit, refused = server.storage.commit, threading.Event()

        def refuse_one_bot(writes):
            if writes[0].key is None and not refused.is_set():
                refused.set()
                raise Away("The database is not answering.")
            commit(writes)

        server.storage.commit = refuse_one_bot
        ann.do("challenge", EASY)
        assert refused.wait(20)
        last = server.storage.last_step(ann.table)
        eventually(lambda: server.storage.last_step(ann.table) > last or "p2" not in waiting(ann))


def test_database_that_hangs_is_reported(tmp_path, monkeypatch):
    for name in ("EVERY_SECONDS", "SILENCE_SECONDS"):
        monkeypatch.setattr(rounds, name, 0.05)
    with inside(tmp_path) as server:
        server.demo()
        answering = threading.Event()
        server.storage.last_steps = lambda _: answering.wait(30) and {}
        eventually(lambda: "not answering" in server.http.get("/healthz").text)
        answering.set()
        eventually(lambda: server.http.get("/healthz").is_success)

import time

from tablewright.hosting import club, stand_ins
from tests.hosting.tables import EASY, browser, eventually, here, inside, offers, refusal, story, view, waiting


def rolled(player):
    return any(line["dice"] for line in player.look()["log"])


def take_over(host, *seats):
    for seat in seats:
        host.do("table.seat", {"seat": seat, "to": "open"})
        host.do("table.seat", {"seat": seat, "to": "me"})


def test_bot_minds_a_seat_until_its_player_is_back(server):
    _, (ann, bob) = server.demo(seats=2)
    ann.do("table.bot", True)
    eventually(lambda: waiting(bob) == ["p2"])
    ann.do("table.bot", False)
    while view(bob)["turn"] < 3:
        seat = ann if waiting(bob)[0] == "p1" else bob
        seat.do(**seat.suggestion())
    assert waiting(bob) == ["p1"]


def test_bots_alone_do_not_play_on(server):
    host, _ = server.demo(seats=1)
    host.do("table.seat", {"seat": "p1", "to": "bot"})
    host.do("table.chat", "Anybody?")
    assert view(host)["turn"] == 1 and not rolled(host)


def test_bots_that_never_wait_for_anybody_rest_until_the_next_command(tmp_path, monkeypatch):
    monkeypatch.setattr(club, "MOST_UNATTENDED_MOVES", 5)
    with inside(tmp_path) as server:
        host, _ = server.demo(seats=1)
        host.do("table.add_seat", "open")
        for offer, answer in ("table.seat", {"seat": "p1", "to": "bot"}), ("table.chat", "Go on"):
            last = server.storage.last_step(host.table) + 1 + 5
            host.do(offer, answer)
            eventually(lambda last=last: server.storage.last_step(host.table) >= last)
            time.sleep(0.1)
            assert server.storage.last_step(host.table) == last


def test_standing_pass_answers_windows_but_not_its_own_turn(server):
    _, (ann, bob, cat) = server.demo()
    bob.do("table.standing_pass", True)
    ann.do("pass")
    bob.do("pass")
    cat.do("challenge", EASY)
    eventually(lambda: waiting(ann) == ["p1"])
    assert not rolled(ann)


def test_table_passes_for_an_absent_player_and_says_so(server):
    _, (ann, bob, _) = server.demo()
    ann.do("challenge", EASY)
    bob.do("table.pass_for", "p3")
    assert waiting(ann) == ["p2"]
    assert story(ann)[-1] == f"Player 2 passed for {view(ann)['groups']['p3']['name']}."
    assert refusal(bob.send("table.pass_for", "p1")) == (422, "illegal")


def test_two_people_passing_for_the_same_player_pass_only_once(server):
    host, (ann,) = server.demo(seats=1)
    seen = host.look()["version"]
    assert host.send("table.pass_for", "p1", seen).status_code == 200
    assert refusal(host.send("table.pass_for", "p1", seen)) == (409, "stale")
    assert view(ann)["turn"] == 2


def test_connected_player_gets_some_time_before_anybody_passes_for_them(tmp_path, monkeypatch):
    with inside(tmp_path) as server:
        _, (ann, bob, _) = server.demo()
        ann.do("challenge", EASY)
        with server.http.websocket_connect(
            f"{here(server.http.get(bob.url))}/live", headers={"host": "localhost"}
        ) as s:
            s.receive_bytes()
            assert "Player 2 is here" in ann.send("table.pass_for", "p2").json()["message"]
            monkeypatch.setattr(stand_ins, "GRACE_SECONDS", 0)
            monkeypatch.setattr(stand_ins, "LONG_GRACE_SECONDS", 0)
            ann.do("table.pass_for", "p2")
        assert waiting(ann) == ["p3"]


def test_one_command_passes_for_all_of_a_players_seats(server):
    host, (ann, *_) = server.demo()
    take_over(host, "p2", "p3")
    assert "table.pass_all" not in offers(host)
    ann.do("challenge", EASY)
    host.do("table.pass_all")
    assert rolled(ann)


def test_passing_twice_for_all_seats_does_not_pass_the_next_window(server):
    host, (ann, *_) = server.demo(seats=4)
    take_over(host, "p2", "p3", "p4")
    ann.do("attack", {"target": "p2"})
    seen = host.look()["version"]
    assert host.send("table.pass_all", version=seen).status_code == 200
    while "table.pass_all" not in offers(host):
        host.do(**host.suggestion())
    assert refusal(host.send("table.pass_all", version=seen)) == (409, "stale")


def test_bots_run_ahead_for_so_many_turns_and_then_hand_back(server):
    host, (ann, *_) = server.demo()
    for seat in ("p2", "p3"):
        host.do("table.seat", {"seat": seat, "to": "bot"})
    ann.do("table.run_ahead", {"count": 6, "sit_out": True})
    eventually(lambda: view(ann)["turn"] >= 7)
    assert view(ann)["turn"] == 7 and waiting(ann) == ["p1"]
    lines = ann.look(after=0)["log"]
    assert sum(line["seat"] == "p1" and "bided their time" in line["text"] for line in lines) == 2


def test_one_person_starts_from_the_home_page_against_bots(server):
    with browser(server) as laptop:
        page = laptop.post("/tables", data={"game": "change", "company": "bots", "ready": "on"})
        move = {"key": "k", "version": 2, "offer": "pass"}
        assert laptop.post(f"{here(page)}/commands", json=move).status_code == 200
        name = f"{here(page)}/chronicle.md"
        eventually(lambda: laptop.get(name).text.split("## Turn 2")[1].split("## ")[0].strip().count("\n"))


def test_a_standing_pass_does_not_roll_your_own_die_or_sit_out_a_vote_on_your_own_trait(server):
    _, (ann, bob) = server.demo(seats=2)
    ann.do("table.standing_pass", True)
    trait = ann.look()["view"]["groups"]["p1"]["regular"][0]["id"]
    ann.do("challenge", {"level": 1, "traits": [trait]})
    bob.do("object", {"claim": trait})
    ann.do("vote", "does_not_fit")
    bob.do("pass")
    assert waiting(ann) == ["p1"]
    assert not rolled(ann)

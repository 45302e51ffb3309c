"""409 only if that offer, or the edited field, changed since the sender looked."""

from concurrent.futures import ThreadPoolExecutor

from tests.hosting.tables import EASY, refusal, view, waiting


def together(seats, offer, answer=lambda seat: None):
    versions = [seat.look()["version"] for seat in seats]
    with ThreadPoolExecutor(len(seats)) as pool:
        return list(pool.map(lambda seat, seen: seat.send(offer, answer(seat), seen), seats, versions))


def test_move_is_played_after_chat_and_edits(server):
    _, (ann, bob, _) = server.demo()
    seen = ann.look()["version"]
    bob.do("table.chat", "Hurry")
    bob.do("name", "Orb")
    assert ann.send("challenge", EASY, seen).json() == {"version": ann.look()["version"]}


def test_move_from_an_earlier_turn_is_stale(server):
    _, seats = server.demo()
    seen = seats[0].look()["version"]
    for seat in seats:
        seat.do("pass")
    assert refusal(seats[0].send("pass", version=seen)) == (409, "stale")
    assert waiting(seats[0]) == ["p1"]


def test_double_click_passes_one_turn(server):
    _, (ann,) = server.demo(seats=1)
    assert sorted(reply.status_code for reply in together([ann, ann], "pass")) == [200, 409]
    assert view(ann)["turn"] == 2


def test_move_that_was_never_on_offer_is_illegal_and_not_stale(server):
    _, (_, bob, cat) = server.demo()
    seen = bob.look()["version"]
    cat.do("table.chat", "Hello")
    assert refusal(bob.send("challenge", EASY, seen)) == (422, "illegal")


def test_edits_clash_only_on_the_same_field(server):
    _, (ann, bob, _) = server.demo()
    seen = bob.look()["version"]
    ann.do("name", "Orb")
    ann.do("rename", {"thing": "t1-p1", "name": "Wings"})
    assert bob.send("tone", "Grim", seen).status_code == 200
    assert bob.send("rename", {"thing": "t2-p1", "name": "Dreams"}, seen).status_code == 200
    assert refusal(bob.send("name", "Disc", seen)) == (409, "stale")
    assert refusal(bob.send("rename", {"thing": "t1-p1", "name": "Fins"}, seen)) == (409, "stale")
    assert view(bob)["name"] == "Orb"
    bob.do("name", "Disc")


def test_all_seats_pass_from_the_same_state(server):
    _, (ann, *others) = server.demo(seats=6)
    ann.do("challenge", EASY)
    assert [reply.status_code for reply in together(others, "pass")] == [200] * 5
    assert sum(line["text"].startswith("The Challenge die") for line in ann.look()["log"]) == 1


def test_of_seats_that_want_the_same_thing_one_gets_it_and_the_rest_a_reason(server):
    _, (ann, *others) = server.demo(seats=4)
    ann.do("challenge", EASY)
    replies = together(others, "weigh_in", lambda seat: {"invoke": ["t6-p1"]})
    assert sorted(reply.status_code for reply in replies) == [200, 422, 422]
    assert all(reply.json()["message"] for reply in replies if reply.status_code != 200)

from tests.hosting.tables import EASY, browser, here, join, refusal, story, waiting


def test_chat_reaches_everybody_even_during_an_action(server):
    host, (ann, bob, cat) = server.demo()
    ann.do("challenge", EASY)
    bob.do("table.chat", "Good luck")
    assert [story(player)[-1] for player in (host, ann, bob, cat)] == ["Good luck"] * 4
    assert waiting(ann) == ["p2", "p3"]


def test_whisper_moves_nobody_elses_version_or_log(server):
    host, (ann, bob, cat) = server.demo()
    others = [host, cat, join(host, None)]
    before = [player.look() for player in others]
    ann.do("table.whisper", {"to": "p2", "text": "Attack them"})
    assert [player.look() for player in others] == before
    for player in (ann, bob):
        line = player.look()["log"][-1]
        assert (line["text"], line["private"], line["seat"]) == ("Attack them", True, "p1")


def test_free_roll_shows_its_dice_and_total(server):
    _, (ann, bob, _) = server.demo()
    ann.do("table.roll", {"dice": "2d6 + 3"})
    line = bob.look()["log"][-1]
    assert line["dice"]["sides"] == [6, 6]
    assert f"for {sum(line['dice']['faces']) + 3}:" in line["text"]
    assert refusal(ann.send("table.roll", {"dice": "lots"})) == (422, "illegal")


def test_private_roll_is_seen_by_its_roller_alone(server):
    _, (ann, bob, _) = server.demo()
    before = bob.look()
    ann.do("table.roll", {"dice": "d20", "private": True})
    assert ann.look()["log"][-1]["dice"]["sides"] == [20]
    assert bob.look() == before


def test_two_tables_do_not_roll_alike(server):
    rolls = []
    for _ in range(2):
        _, (ann, *_) = server.demo()
        ann.do("table.roll", {"dice": "100d10"})
        rolls.append(ann.look()["log"][-1]["dice"]["faces"])
    assert rolls[0] != rolls[1]


def test_player_changes_their_name(server):
    _, (ann, bob, _) = server.demo()
    ann.do("table.name", "Ann")
    assert story(bob)[-1] == "Player 1 now goes by Ann."
    with browser(server) as laptop:
        assert "Ann" in laptop.get(f"{here(laptop.get(bob.url))}/people").text

import tablewright
from tablewright.lab.conformance import Sitting
from tests.hosting.tables import EASY, decide, join, offers, refusal, roll_a_challenge, story, view, waiting

NEW_TRAIT = {"group": "p1", "name": "Kites", "rank": "+", "column": "regular", "row": 9}


def ninth_trait(player):
    trait = view(player)["groups"]["p1"]["regular"][8]
    return trait and trait["name"]


def asked(player):
    return any(offer.startswith("table.agree:") for offer in offers(player))


def test_undo_is_free_before_any_die_or_answer_and_refunds_what_was_spent(server):
    _, (ann, bob, _) = server.demo()
    before = ann.look()
    ann.do("challenge", {"level": 2, "traits": ["t1-p1", "t4-p1"]})
    assert view(ann) != before["view"]
    ann.do("table.undo")
    after = ann.look()
    assert (after["view"], after["offers"]) == (before["view"], before["offers"])
    assert after["version"] > before["version"]
    assert not asked(bob)


def test_undone_lines_stay_in_the_log_and_are_marked(server):
    _, (ann, bob, _) = server.demo()
    ann.do("challenge", EASY)
    bob.do("table.chat", "Really?")
    ann.do("table.undo")
    took_on, chat, undid = bob.look()["log"][-3:]
    assert "Easy Challenge" in took_on["text"] and took_on["undone"]
    assert chat["text"] == "Really?" and not chat["undone"]
    assert "undid “Challenge”" in undid["text"] and not undid["undone"]


def test_undo_after_another_players_answer_needs_everybody_else(server):
    _, (ann, bob, cat) = server.demo()
    before = view(ann)
    ann.do("challenge", EASY)
    bob.do("pass")
    ann.do("table.undo")
    assert not asked(ann)
    decide(bob, "agree")
    assert waiting(ann) == ["p3"]
    decide(cat, "agree")
    assert view(ann) == before and waiting(ann) == ["p1"]


def test_undo_across_a_roll_needs_consent_and_says_why(server):
    _, (ann, bob) = server.demo(seats=2)
    roll_a_challenge([ann, bob])
    rolled = view(ann)
    bob.do("table.undo")
    assert view(ann) == rolled
    assert "a roll" in story(ann)[-1]
    decide(ann, "agree")
    assert waiting(ann) == ["p2"]
    assert all(line["undone"] for line in ann.look()["log"] if line["dice"])


def test_one_refusal_ends_the_request(server):
    _, seats = server.demo()
    ann, bob, cat = seats
    roll_a_challenge(seats)
    rolled = view(ann)
    ann.do("table.undo")
    decide(bob, "agree")
    decide(cat, "refuse")
    assert view(ann) == rolled and not asked(cat)
    assert story(ann)[-1] == "Player 3 refused the undo."


def test_request_lapses_when_play_goes_on(server):
    _, (ann, bob, cat) = server.demo()
    ann.do("pass")
    bob.do("pass")
    ann.do("table.undo")
    shown = bob.look()
    agree = next(offer["id"] for offer in shown["offers"] if offer["id"].startswith("table.agree:"))
    cat.do("pass")
    assert any("lapsed" in text for text in story(ann))
    assert refusal(bob.send(agree, version=shown["version"])) == (409, "stale")
    assert view(ann)["turn"] == 4


def test_asker_may_withdraw_but_not_agree(server):
    _, (ann, bob, _) = server.demo()
    ann.do("pass")
    bob.do("pass")
    ann.do("table.undo")
    assert ann.send(next(offer for offer in offers(bob) if offer.startswith("table.agree:"))).status_code == 422
    decide(ann, "withdraw")
    assert not asked(bob) and view(ann)["turn"] == 3


def test_undo_goes_back_several_steps_one_at_a_time(server):
    _, (ann,) = server.demo(seats=1)
    views = []
    for offer, answer in ("name", "Orb"), ("tone", "Grim"), ("region", "Hills"):
        views.append(view(ann))
        ann.do(offer, answer)
    for earlier in reversed(views):
        ann.do("table.undo")
        assert view(ann) == earlier
    assert "table.undo" not in offers(ann)


def test_undo_goes_back_several_moves_and_a_double_click_only_one(server):
    _, (ann,) = server.demo(seats=1)
    for _ in range(3):
        ann.do("pass")
    seen = ann.look()["version"]
    assert [ann.send("table.undo", version=seen).status_code for _ in range(2)] == [200, 409]
    ann.do("table.undo")
    assert view(ann)["turn"] == 2


def test_undo_keeps_other_peoples_later_edits(server):
    _, (ann, bob, cat) = server.demo()
    ann.do("challenge", EASY)
    bob.do("name", "Orb")
    cat.do("rename", {"thing": "p3", "name": "The Owls"})
    ann.do("table.undo")
    world = view(ann)
    assert (world["name"], world["groups"]["p3"]["name"], waiting(ann)) == ("Orb", "The Owls", ["p1"])
    assert sum("Orb" in line["text"] and not line["undone"] for line in ann.look()["log"]) == 1


def test_undo_keeps_an_added_seat_and_its_player_hears_of_it(server):
    host, (ann, *_) = server.demo()
    ann.do("challenge", EASY)
    host.do("table.add_seat", "open")
    late = join(host, "p4")
    seen = late.look()["version"]
    ann.do("table.undo")
    assert waiting(late) == ["p1", "p4"]
    assert any("undid" in line["text"] for line in late.look(after=seen)["log"])
    late.do(**late.suggestion())


def test_edit_that_no_longer_fits_is_left_out_and_its_author_told(server):
    _, (ann, bob, _) = server.demo()
    ann.do("add_place", {"name": "Ur", "terrain": "town", "at": [5, 5]})
    bob.do("rename", {"thing": view(bob)["places"][-1]["id"], "name": "Uruk"})
    ann.do("table.undo")
    assert "left out" in story(bob)[-1]
    assert not {"Ur", "Uruk"} & {place["name"] for place in view(bob)["places"]}


def test_answer_meant_for_an_undone_prompt_is_not_played(server):
    _, (ann, bob, _) = server.demo()
    ann.do("challenge", EASY)
    seen = bob.look()["version"]
    ann.do("table.undo")
    ann.do("challenge", {"level": 4})
    assert refusal(bob.send("pass", version=seen)) == (409, "stale")


def test_correction_waits_for_everybody_and_the_log_says_so(server):
    _, (ann, bob, cat) = server.demo()
    ann.do("add_trait", NEW_TRAIT | {"reason": "We forgot it."})
    assert "Kites" in story(bob)[-1]
    decide(bob, "agree")
    assert ninth_trait(ann) is None
    decide(cat, "agree")
    assert ninth_trait(ann) == "Kites"
    assert story(cat)[-1].startswith("Correction: ") and story(cat)[-1].endswith("We forgot it.")


def test_refused_correction_changes_nothing(server):
    _, (ann, bob, _) = server.demo()
    before = view(ann)
    ann.do("add_trait", NEW_TRAIT)
    decide(bob, "refuse")
    assert view(ann) == before


def test_illegal_correction_is_refused_with_its_rule_before_anybody_is_asked(server):
    _, (ann, bob, _) = server.demo()
    response = ann.send("add_trait", NEW_TRAIT | {"row": 1})
    assert (response.status_code, response.json()["rule"]) == (422, "sheet")
    assert not asked(bob)


def test_agreed_correction_that_no_longer_fits_is_dropped_aloud(server):
    _, (ann, bob) = server.demo(seats=2)
    for name in ("Kites", "Boats"):
        ann.do("add_trait", NEW_TRAIT | {"name": name})
    decide(bob, "agree")
    decide(bob, "agree")
    assert ninth_trait(ann) == "Kites"
    assert "can no longer be carried out" in story(bob)[-1]


def test_request_does_not_wait_for_somebody_who_has_left(server):
    _, (ann, bob, cat) = server.demo()
    ann.do("add_trait", NEW_TRAIT)
    decide(bob, "agree")
    cat.do("table.leave")
    assert ninth_trait(ann) == "Kites"


def test_undoing_an_agreed_correction_needs_consent_too(server):
    _, (ann, bob) = server.demo(seats=2)
    ann.do("add_trait", NEW_TRAIT)
    decide(bob, "agree")
    ann.do("table.undo")
    assert ninth_trait(ann) == "Kites"
    decide(bob, "agree")
    assert ninth_trait(ann) is None


def test_lone_player_corrects_without_asking(server):
    _, (ann,) = server.demo(seats=1)
    ann.do("add_trait", NEW_TRAIT)
    assert ninth_trait(ann) == "Kites"


def test_a_request_that_somebody_has_agreed_to_can_go_ahead_without_the_absent(server):
    _, seats = server.demo()
    ann, bob, _ = seats
    roll_a_challenge(seats)
    ann.do("table.undo")
    assert not any("go_ahead" in offer for offer in offers(ann))
    decide(bob, "agree")
    decide(ann, "go_ahead")
    assert "Player 1 went ahead without Player 3." in story(bob)
    assert "challenge" in offers(ann)


def test_edits_kept_through_an_undo_still_land_on_the_same_things(server):
    _, (ann, bob, _) = server.demo()
    for player, name in ((ann, "Oops"), (bob, "First"), (bob, "Second")):
        player.do("add_place", {"name": name, "terrain": "town", "at": [5, 5]})
    bob.do("erase", view(bob)["places"][-2]["id"])
    ann.do("table.undo")
    assert {place["name"] for place in view(bob)["places"]} & {"Oops", "First", "Second"} == {"Second"}


def test_an_undo_logs_its_reason(server):
    _, (ann, bob, _) = server.demo()
    ann.do("challenge", {"level": 4})
    ann.do("table.undo", {"reason": "Wrong level."})
    assert story(bob)[-1].endswith("undid “Challenge”. Wrong level.")


def test_a_gm_is_told_how_much_of_the_others_play_an_undo_takes_back():
    sitting = Sitting(tablewright.new("ten-million-ad", seed=1, demo=True))

    def warning():
        return next(offer.hint for offer in sitting.offers("mc") if offer.id == "table.undo")

    sitting.send("mc", "end_scene")
    assert warning() == ""
    sitting.send("p1", "survey")
    sitting.send("p2", "survey")
    assert warning() == "That also takes back 2 later moves."


def test_a_player_and_whoever_must_agree_are_told_when_an_undo_reaches_far_back():
    sitting = Sitting(tablewright.new("ten-million-ad", seed=1, demo=True))
    for seat in ("p1", "p2", "p3"):
        sitting.send(seat, "survey")
    sitting.send("mc", "end_scene")
    hints = [offer.hint for seat in ("p1", "p2") for offer in sitting.offers(seat) if offer.id == "table.undo"]
    assert hints == ["That also takes back 3 later moves.", ""]
    sitting.send("p1", "table.undo", {"reason": ""})
    assert "their last move and the 3 moves since" in sitting.table.room.proposals[0].text

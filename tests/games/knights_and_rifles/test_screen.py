"""The GM's screen, and what the players may know."""

import json

import pytest

import tablewright
from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles import scenes
from tablewright.games.knights_and_rifles.state import GM, Condition, Side
from tests.games.knights_and_rifles.situations import DEC, FAIL, QUAL, Table, person


def shown(table, seat):
    """All that a seat is sent."""
    offers = [(each.label, each.schema) for each in table.offers(seat).values()] if seat else []
    told = [(entry.text(), entry.working) for entry in table.log if entry.reaches(seat)]
    return json.dumps([table.match.seen_by(seat), offers, told], default=str)


def with_a_secret(table):
    table.play(GM, "add_npc", {"kind": "generic/thug", "name": "Zanzibar", "secret": True})
    key = table.state.screen.chosen
    table.play(GM, f"notes:{key}", {"text": "Quixotic"})
    return key


@pytest.mark.parametrize("seat", ["p1", None])
def test_a_secret_foe_changes_nothing_that_others_see(seat):
    plain, table = Table().play(GM, "pass"), Table().play(GM, "pass")
    key = with_a_secret(table)
    table.hurt(3, whom=key).call("resist-fatigue", *QUAL, by=key)
    assert shown(table.battle(), seat) == shown(plain.battle(), seat)
    assert "Zanzibar" in shown(table, GM)


def test_a_shown_foe_keeps_its_notes_secret():
    table = Table()
    table.play(GM, f"show:{with_a_secret(table)}")
    assert ("Zanzibar" in shown(table, "p1"), "Quixotic" in shown(table, "p1")) == (True, False)


def test_a_secret_foe_is_refused_like_one_that_does_not_exist():
    table = Table()
    key, messages = with_a_secret(table), set()
    for target in (key, "n00000000"):
        with pytest.raises(Illegal) as refusal:
            table.task("locate", on=target)
        messages.add(refusal.value.message.replace(target, ""))
    assert len(messages) == 1


def test_a_hidden_roll_is_the_gms_alone():
    table = Table()
    before = shown(table, "p1")
    table.call("free-form", *DEC, hidden=True)
    assert "decisive success" in shown(table, GM)
    assert json.loads(shown(table, "p1"))[2] == json.loads(before)[2]
    assert table.state.latest is None


def test_players_have_none_of_the_gms_tools():
    table = Table(friend=person())
    own = {"details:p1", "get:p1"}
    assert not (set(table.offers("p2")) & (own | {"inflict", "time", "call", "battle", "select", "add_npc", "options"}))


@pytest.mark.parametrize("scene", scenes.ready_scenes())
def test_a_ready_scene_hides_its_secrets_and_what_is_behind_its_walls(scene):
    match, ready = (
        tablewright.new("knights-and-rifles", seed=1, options={"scenario": scene}),
        scenes.ready_scenes()[scene],
    )
    seen, whole = (
        json.dumps(match.seen_by("p1")["cast"]) + json.dumps(match.seen_by("p1").get("notebook")),
        json.dumps(match.seen_by(GM)),
    )
    secrets = [ready.secrets[:40], ready.cast[-2].name, *(part.notes for part in ready.cast if part.notes)]
    assert [(each in seen, each in whole) for each in secrets] == [(False, True)] * len(secrets)
    assert len(match.seen_by("p1")["map"]["walls"]) < len(match.seen_by(GM)["map"]["walls"])
    assert match.state.options.period == ready.period


def test_adding_numbering_and_clearing_away():
    table = (
        Table().play(GM, "add_npc", {"kind": "generic/thug", "count": 2}).play(GM, "add_npc", {"kind": "generic/thug"})
    )
    assert [who.name for who in table.state.cast.values()][2:] == ["Thug 1", "Thug 2", "Thug 3"]
    table.call("resist-death", *FAIL, by="foe").play(GM, "clear_away")
    assert "foe" not in table.state.cast


def test_an_object_by_its_figures():
    table = Table().play(GM, "add_figure", {"name": "Door", "thing": True, "armor": 15, "stamina": 20})
    door = table.state.played_by(GM)
    assert (door.side, table.values(door.id)["armor"], table.stamina(door.id)) == (Side.BYSTANDERS, 15, 20)


def test_a_correction():
    table = Table().play(GM, "select", "p1")
    table.play(GM, "correct:p1", {"stamina_left": 4, "prone": True, "value": "wealth", "by": 2})
    assert (table.stamina(), table.hero.conditions, table.values()["wealth"]) == (4, ["prone"], 5)


def test_removing_whoever_acts_leaves_a_way_on():
    table = Table(foe=person(4))
    table.add("other", person(1))
    table.battle().play(GM, "remove:foe")
    assert table.play(GM, "skip").state.acting().id == "p1"


def test_the_bot_fights_for_npcs():
    table = Table(person(3), person(holds="melee/sword-3rd"), apart=8).battle().end_turn()
    assert (table.play(GM, "bot", None, FAIL).foe.along, table.state.acting().id) == (2, "p1")
    table.play(GM, "autopilot").end_turn(*FAIL)
    assert (table.foe.lost, table.state.battle.turn) == (2, 3)


def test_putting_the_map_away_shows_nobody_new():
    match = tablewright.new("knights-and-rifles", seed=1, options={"scenario": "night-vault"})
    before = set(match.seen_by("p1")["cast"])
    match.play(GM, "map.remove")
    assert set(match.seen_by("p1")["cast"]) == before


def test_dead_foes_are_left_behind_on_the_old_map():
    table = Table()
    table.add("corpse", conditions=[Condition.DEAD])
    table.hero.become(Condition.DEAD)
    table.play(GM, "map.ready", {"which": "night-vault"})
    assert list(table.state.cast) == ["p1", "foe"]

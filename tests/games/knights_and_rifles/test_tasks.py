"""The interpreter: rolls, modifiers, the GM's say, group checks, time, and the tasks of moving and healing."""

from fractions import Fraction
from itertools import product

import pytest

from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles.hooks import EFFECTS
from tablewright.games.knights_and_rifles.state import GM, Condition, Place, Rerolls
from tablewright.games.knights_and_rifles.tasks.reckoning import forecast
from tablewright.games.knights_and_rifles.tasks.records import HOUR, MINUTE, book_tasks
from tests.games.knights_and_rifles.situations import DEC, FAIL, QUAL, Table, person

KIT = "first-aid/med-kit-4th"


def planned(table, task="free-form", **more):
    return table.play("p1", "task", {"task": task, **more})


def working(table):
    return table.offers()["roll"].foresee({}).working[:2]


def effects_in(effects):
    for effect in effects:
        yield effect
        yield from effects_in(effect.then + effect.otherwise)


def test_every_record_names_only_effects_and_tasks_that_exist():
    for task in book_tasks().values():
        for effect in effects_in(task.decisive + task.qualified + task.success + task.failure + task.always):
            assert effect.do in EFFECTS, task.id
            named = [effect.what] if effect.do == "force" else effect.tasks if effect.do == "open" else []
            assert set(named) <= set(book_tasks()), task.id


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ((3, 4), "9 against 9: qualified success."),
        ((6, 1), "9 against 9: decisive success, effect die 1."),
        ((6, 6), "14 against 9: decisive success, effect die 6."),
        ((3, 3), "8 against 9: failure."),
    ],
)
def test_reading_the_dice(dice, words):
    assert words in Table().task("free-form", *dice, difficulty=9).story


def test_no_roll_succeeds_or_fails_by_itself():
    assert "failure" in Table().task("free-form", 6, 6, difficulty=15).story
    assert "qualified" in Table(person(3)).task("free-form", *FAIL, difficulty=5).story


def test_any_trait_against_any_passive_one():
    table = Table(person(wits=4), person(1, 2, 3, ward=2))
    assert "12 against 12" in table.task("free-form", *QUAL, on="foe", subject="wits", passive=6, title="Stare").story
    assert table.state.latest.task == "Stare"
    assert [table.check("free-form", "foe", passive=n).target for n in range(7)] == [8, 8, 9, 10, 10, 11, 12]


def test_the_forecast_is_what_the_dice_do():
    def table():
        return Table(person(has="inept:swim expert:climb"), overskill=True, limit_effect=True)

    grades = [table().task("climb", *dice).state.latest.grade for dice in product(range(1, 7), repeat=2)]
    shown = [row.chance for row in forecast(table().attempt("climb")).chances]
    assert shown == [Fraction(grades.count(grade), 36) for grade in ("decisive", "qualified", "failure")]


def test_overskill_is_not_for_resisting():
    table = Table(person(6), overskill=True)
    assert [table.check(task).read((5, 5)).e for task in ("pull-yourself-up", "resist-fatigue")] == [5, 0]


def test_penalties_raise_the_target_and_so_spare_a_limited_effect():
    table = Table(person(4, packs="climbing/silk"), limit_effect=True)
    table.state.levels["illumination"] = "illumination/weak"
    check = table.check("climb")
    assert (check.bonus, check.target, check.read((6, 6)).e) == (5, 9, 5)


def test_lacking_tools_costs_2_but_lacking_a_map_does_not():
    table = Table()
    assert [table.check(task).bonus for task in ("break-in-or-out", "climb", "investigate-the-area", "swim")] == [
        0,
        0,
        2,
        2,
    ]
    assert Table(swimming_gear=True).check("swim").bonus == 0


def test_the_gm_strikes_adds_and_settles():
    table = planned(Table(), "climb")
    assert working(table) == ("Bonus 0: 2 Valor − 2 climbing gear", "Target number 7: 7 difficulty")
    kept = {"strike_climbing-gear": True, "surface": "surface/smooth"}
    table.play(GM, "adjust:p1", {**kept, "line": "a ladder", "value": 3})
    table.play(GM, "adjust:p1", {**kept, "line": "wind", "value": -1, "penalty": True, "perfect": True})
    assert working(table) == ("Bonus 5: 2 Valor + 3 a ladder", "Target number 12: 7 difficulty + 4 smooth + 1 wind")
    assert "surface" not in table.offers()["roll"].question.fields
    assert "decisive success, effect die 5" in table.play("p1", "roll", {}, (5, 2)).story


def test_a_standing_line_from_the_gm():
    table = Table().play(GM, "select", "p1").play(GM, "line:p1", {"name": "inspired", "add": 2})
    assert "12 against 7" in table.task("free-form", *QUAL).story
    assert table.check("free-form").bonus == 2


def test_a_called_roll_can_be_handed_over_and_a_forced_one_cannot_be_dropped():
    table = Table().play(GM, "call", {"who": "p1", "task": "resist-fear"}).play(GM, "hand_over")
    assert ("cancel" in table.offers(), list(table.match.waiting)) == (False, ["p1"])
    assert table.play("p1", "roll", {}, QUAL).hero.lost == 4


def test_nobody_volunteers_to_resist_or_skips_a_prerequisite():
    for task in ("resist-fatigue", "first-aid"):
        with pytest.raises(Illegal):
            planned(Table(), task, targets=["p1"])


def test_only_one_follow_up_is_taken_and_only_at_once():
    table = Table().task("assess-situation", *DEC, on="foe")
    assert [key for key in table.offers() if "follow" in key] == [
        "follow:persuade",
        "follow:indoctrinate",
        "follow:interrogate",
    ]
    assert not [key for key in table.task("free-form", *QUAL).offers() if "follow" in key]


@pytest.mark.parametrize("condition", [Condition.STUNNED, Condition.UNCONSCIOUS, Condition.COMATOSE])
def test_the_helpless_only_resist(condition):
    table = Table()
    table.hero.become(condition)
    assert "task" not in table.offers()
    assert "10 against 9" in table.call("resist-fatigue", *QUAL).story


def test_a_group_check():
    table = Table(person(1, has="explorer colorblind", packs="climbing/silk"), friend=person(4, has="contortionist"))
    table.hero.become(Condition.WEAKENED)
    table.friend.become(Condition.WEAKENED)
    planned(table, "climb").play("p2", "join:p1")
    assert working(table)[0] == "Bonus 4: 4 Valor + 1 climbing gear + 2 Explorer − 1 weakened − 2 climbing gear"
    table.play("p1", "roll", {}, FAIL)
    assert (table.hero.lost, table.friend.lost) == (1, 1)


def test_a_group_faces_its_highest_target_number_and_may_be_left():
    table = Table(person(has="extra-sensitive-vision"), friend=person())
    table.state.levels["illumination"] = "illumination/weak"
    planned(table, "climb").play("p2", "join:p1")
    assert working(table)[1].startswith("Target number 9")
    assert working(table.play("p2", "join:p1"))[1].startswith("Target number 7")


def test_rolling_again_for_determination():
    table = Table(determination=2).task("free-form", *FAIL).play("p1", "determination", None, FAIL)
    table.play("p1", "determination", None, FAIL)
    assert (table.hero.determination, table.match.suspended) == (0, False)
    table = Table(determination=2).task("free-form", *QUAL)
    table.hero.rerolls = Rerolls.ALWAYS
    assert table.task("free-form", *QUAL).play("p1", "determination", None, DEC).state.latest.e == 3


def test_tasks_take_their_time_side_by_side():
    table = Table(friend=person())
    began = table.state.clock
    table.task("disable", 6, 6).task("ask-the-locals", 6, 6, by="p2").task("assess-situation", *QUAL, on="foe")
    assert table.state.clock - began == HOUR + MINUTE


def test_haste():
    table = Table()
    began = table.state.clock
    assert "10 against 9" in table.task("disable", 6, 6, haste="10 turns").story
    assert table.state.clock - began == 360


def test_a_long_task_in_battle_fails_when_its_doer_is_harmed():
    table = Table(person(3)).battle().task("disable", haste="10 turns")
    table.attack(*QUAL, *QUAL, arm="unarmed", by="foe", on="p1").end_turn()
    assert "cannot finish" in table.story


def test_a_battle_has_no_time_for_sleep():
    with pytest.raises(Illegal, match="takes 4 hours: end the battle"):
        planned(Table(person(3)).battle(), "sleep")


def test_climbing_and_falling():
    table = Table(person(4, packs="climbing/silk")).task("climb", *DEC).task("climb", *QUAL)
    assert table.hero.height == 3
    table.state.levels["illumination"] = "illumination/weak"
    table.task("climb", *FAIL, *QUAL)
    assert (table.hero.conditions, "move" in table.offers()) == ([Condition.HANGING], False)
    assert table.play("p1", "pull_up", None, QUAL).hero.conditions == []


def test_a_fall_ignores_armour():
    table = Table(person(wears="armour/plate-4th", printed={"serious_wound": 30}))
    table.task("fall", *FAIL, *FAIL, height=10)
    assert ("against 9: qualified" in table.story, table.hero.conditions) == (True, [Condition.PRONE])
    assert Table().task("fall", *DEC, height=3).hero.lost == 0


def test_jumps():
    table = Table()
    assert (table.check("long-jump", metres=3).target, table.check("high-jump", centimetres=100).target) == (12, 13)
    table.hero.become(Condition.RUNNING)
    assert table.check("long-jump").bonus == 5
    assert table.task("long-jump", *FAIL).hero.lost == 1


def test_picking_things_up():
    table = Table(person(holds="melee/staff")).task("drop-something")
    assert table.hero.build.gear[0].place is Place.ELSEWHERE
    assert table.task("pick-something-up", subject="g1").hero.build.gear[0].place is Place.PACKED
    assert "12 against 12" in table.task("pick-something-up", 5, 5, burden_of=5).story
    assert "cannot succeed" in table.task("pick-something-up", *QUAL, burden_of=6).story


@pytest.mark.parametrize(
    ("friend", "load"), [(person(), 5), (person(adjusted={"load": 5}), 6), (person(has="heavy"), 6)]
)
def test_lifting_somebody(friend, load):
    assert f"against {7 + load}" in Table(person(4), friend=friend).task("pick-something-up", 5, 5, on="p2").story


def test_changing_position_and_sheathing():
    table = Table(person(holds="melee/staff")).task("change-position", subject="cowering").task("sheathe-weapon")
    assert (table.hero.conditions, table.hero.build.gear[0].place) == ([Condition.COWERING], Place.PACKED)


def test_jamming_blinds_a_sensor():
    table = Table(person(packs="communication/cell-phone"), person(packs="optics/spyglass"))
    assert table.check("locate", "p1", by="foe").bonus == 4
    assert table.task("jam", *QUAL, on="foe").check("locate", "p1", by="foe").bonus == 2


def test_handing_over_and_dressing():
    table = Table(person(packs="armour/cloth"), friend=person()).task("hand-something-over", on="p2")
    assert (table.hero.build.gear, table.task("put-something-on-or-take-it-off", by="p2").values("p2")["armor"]) == (
        (),
        11,
    )


def test_first_aid_follows_a_diagnosis_and_mends_only_fresh_wounds():
    table = Table(person(packs=KIT), friend=person()).hurt(4, whom="p2").wait(30, "minute").hurt(6, whom="p2")
    table.task("diagnose", 6, 2, on="p2", haste="1 minute").follow("first-aid", *QUAL)
    assert ("15 against 7" in table.story, table.friend.lost) == (True, 10 - 3 - 2)
    assert table.task("diagnose", 6, 6, on="p2", haste="1 minute").follow("first-aid", 6, 6).friend.lost == 4


def test_decisive_first_aid_with_a_kit_removes_a_restriction():
    table = Table(person(packs=KIT), friend=person()).hurt(8, 1, 1, 6, whom="p2")
    table.task("diagnose", *QUAL, on="p2", haste="1 minute").follow("first-aid", *DEC)
    assert (table.has("p2"), table.timer("sinks", "p2")) == (set(), None)


def test_haste_is_proposed_in_battle_and_for_a_fresh_wound():
    assert planned(Table(), "diagnose").state.plans["p1"].haste == ""
    assert planned(Table().hurt(3), "diagnose").state.plans["p1"].haste == "1 minute"
    assert planned(Table(person(3)).battle(), "disable").state.plans["p1"].haste == "1 turn"


def test_medical_aid_helps_to_resist_death():
    table = Table(person(packs=KIT), friend=person()).call("medical-aid", *DEC, on="p2")
    assert table.check("resist-death", by="p2").bonus == 2 + 2 + 3


def test_removing_a_restriction():
    table = Table(person(spirit=4), friend=person(has="~crippled-leg::2"))
    assert table.check("remove-a-temporary-restriction", "p2", subject="~crippled-leg:").target == 13
    table.change(spirit=8).call("remove-a-temporary-restriction", *QUAL, *QUAL, *QUAL, on="p2", haste="1 hour")
    assert table.has("p2") == {"~crippled-leg"}
    assert table.call("remove-a-temporary-restriction", *DEC, on="p2", haste="1 hour").has("p2") == set()


def test_rest_and_sleep():
    table = Table(person(3, has="~slow")).hurt(14, what="fatigue").task("rest").task("rest")
    assert table.hero.lost == 10
    with pytest.raises(Illegal, match="twice"):
        table.task("rest")
    assert (table.task("sleep", *DEC).hero.lost, table.has()) == (4, set())


def test_every_choice_says_in_words_whether_it_makes_the_roll_harder():
    table = Table(person(holds="melee/knife-3rd"), person(holds="melee/knife-3rd"), hit_locations=True)
    aims = table.offers()["attack:g1"].question.fields["aim"].options
    assert all(each.label.endswith(" harder)") for each in aims)
    table.play("p1", "task", {"task": "melee-attack", "targets": ["foe"]})
    claims = {each.value: each.label for each in table.offers()["roll"].question.fields["claims"].options}
    by = table.check("melee-attack", "foe", claims=["at what they hold"]).target - table.values("foe")["parry"]
    assert by > 0
    assert claims["at what they hold"] == f"At what they hold ({by} harder)"  # on the target number
    table.play("p1", "cancel").play("p1", "task", {"task": "diagnose", "targets": ["foe"]})
    assert all(each.label.endswith(" harder)") for each in table.offers()["roll"].question.fields["haste"].options)
    lines = table.offers(GM)["adjust:p1"].question.fields["value"].usual
    assert (lines[-4], lines[2]) == ("4 harder", "2 easier")

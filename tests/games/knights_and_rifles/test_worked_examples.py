"""The book's worked examples and its ten characters. Where the book slips, the rules' own result is expected."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from tablewright import Illegal
from tablewright.games.knights_and_rifles import maps
from tablewright.games.knights_and_rifles.characters import legality
from tablewright.games.knights_and_rifles.characters.samples import become_sample, sample_build, samples
from tablewright.games.knights_and_rifles.state import Condition, Place
from tablewright.games.knights_and_rifles.tasks.reckoning import usual_bonus
from tests.games.knights_and_rifles.situations import QUAL, Table, person, sheet

EDEN = sample_build("eden")
CULTIST = person(1, 1, 1, printed={"armor": 9})


def figures(build, names, **options):
    return [sheet(build, **options).values[name] for name in names.split()]


def test_building_eden():
    bare = person(2, 1, 3, flow=2)
    assert legality.points_of(bare) == 7
    assert figures(bare, "move defense caution resolve weave shadow sentry stamina") == [6, 9, 8, 10, 9, 8, 10, 15]
    assert figures(bare, "serious_wound critical_wound serious_trauma critical_trauma") == [8, 12, 10, 14]
    assert figures(EDEN, "stamina serious_wound critical_wound") == [18, 9, 13]
    table = Table(EDEN)
    assert legality.budget(table.state, table.hero)[:3] == (7, 3, 3)
    assert usual_bonus(Table(replace(EDEN, gear=())).attempt("heal")) == 4


def test_the_guard():
    table = Table(EDEN, person(1, 1, 1))
    table.change(gear=EDEN.gear[:1]).call("persuade", 6, 3, on="foe", boldness="boldness/against-their-convictions")
    assert "11 against 11: decisive success, effect die 3" in table.story


def remy(**more):
    return person(1, 2, 4, printed={"stamina": 15}, **more)


def test_the_parachutes():
    chute = "parachutes/ram-air-parafoil"
    table = Table(person(2, 1, 3, packs=chute), friend=remy(packs=chute), overskill=True)
    assert "15 against 9: decisive success, effect die 5" in table.task("parachute", 5, 5).story
    table.task("parachute", 2, 3, 2, 2, by="p2")
    assert "lands 20 m off" in table.story
    assert "needs 2 turns" in table.story


def test_remy_in_the_pond():
    table = Table(remy(adjusted={"load": 5}), encumbrance=True, overskill=True)
    table.state.levels["temperature"] = "temperature/cool"
    assert (table.check("swim").bonus, table.check("swim").target) == (1 - 6, 8)
    assert table.task("swim", 6, 6, 4, 4).stamina() == 14
    assert table.task("swim", 6, 6, 2, 3, 4).stamina() == 10
    table.change(adjusted={"load": 2}).task("swim", 5, 5, 2, 4, 1, hard=True)
    assert "8 against 8: qualified" in table.story
    assert "swims up to 2 m" in table.story
    assert table.stamina() == 9


def test_eden_runs_to_the_pond():
    table = Table(EDEN, CULTIST, apart=40, encumbrance=True).battle()
    table.play("p1", "move", {"towards": "foe"}).play("p1", "sprint", {"towards": "foe"}, (4, 5))
    assert (table.hero.along, table.stamina()) == (15, 18)


def test_eden_is_still_encumbered_without_helmet_computer_and_gun():
    dropped = ("helmets/composite", "computers/portable-3rd", "small-arms/submachine-gun-2nd")
    gear = tuple(replace(each, place=Place.ELSEWHERE) if each.key in dropped else each for each in EDEN.gear)
    assert figures(replace(EDEN, gear=gear), "load burden", encumbrance=True) == [3, 1]


def test_swimming_together_counts_remys_load():
    table = Table(person(2, 1, 3), friend=remy(adjusted={"load": 2}), encumbrance=True)
    table.state.levels["temperature"] = "temperature/cool"
    assert "swims up to 4 m" in table.task("swim", 3, 4, 4, 4, hard=True).story
    table.play("p1", "task", {"task": "swim"}).play("p2", "join:p1").play("p1", "roll", {}, (2, 5, 4, 4, 4, 4))
    assert "6 against 8: failure" in table.story
    assert table.call("resist-fatigue", 6, 3).stamina() == 15
    assert table.hurt(5).call("resist-fatigue", 6, 3).stamina() == 12


def test_eden_is_hit():
    table = Table(EDEN, person(holds="small-arms/assault-rifle-1st"), apart=5, hit_locations=True)
    table.attack(4, 4, 3, 6, 4, 1, 1, 3, 1, by="foe", on="p1")
    assert (table.stamina(), table.hero.conditions) == (7, [Condition.WEAKENED])
    assert ("~serious-injury" in table.has(), table.timer("sinks")) == (True, 30)


def test_determination_against_the_monster():
    table = Table(EDEN, determination=3).hurt(14, what="trauma").answer("Phobia (monsters)")
    table.play("p1", "determination").play("p1", "determination")
    assert (table.hero.determination, table.stamina(), table.hero.conditions) == (1, 4, [])
    assert "~phobia" not in table.has()


@pytest.mark.parametrize("reply", ["Give in for 2 minutes", "Refuse, and take 3 trauma"])
def test_the_officer(reply):
    table = Table(replace(EDEN, gear=EDEN.gear[:1]), person(1, 1, 1)).task("assess-situation", 6, 1, on="foe")
    table.follow("persuade", 3, 2).answer(reply)
    assert (table.timer("complies", "foe"), table.foe.lost) == ((2, 0) if "Give" in reply else (None, 3))


@pytest.mark.parametrize(("overskill", "harm", "conditions"), [(True, 8, [Condition.WEAKENED]), (False, 6, [])])
def test_the_cultist(overskill, harm, conditions):
    table = Table(EDEN, CULTIST, apart=20, overskill=overskill)
    table.foe.marks["battle_attacked"] = table.state.clock
    if overskill:
        assert table.odds("g4") == {
            "Miss": Fraction(5, 12),
            "Armour holds": 0,
            "Light wound": 0,
            "Serious wound": Fraction(5, 216) + Fraction(41 + 55 + 55, 648),
            "Critical wound": Fraction(104 + 94 + 80 + 61 + 41 + 25 + 13 + 5 + 1, 1296),
        }
    table.attack(2, 5, 2, 3, 1, 1, 1, 1, arm="g4")
    assert ("11 against 11" in table.story, "17 against 10" in table.story) == (True, True)
    assert (table.foe.lost, table.foe.conditions, table.has("foe")) == (harm, conditions, {"~serious-injury"})


def outdoors(move):
    table = Table(person(3, printed={"move": move}))
    table.state.map, table.state.fog = maps.blank("Field", 9, 9, maps.Scale.OUTDOOR), maps.Fog(off=True)
    table.hero.at, table.foe.at = (0, 0), (8, 8)
    return table.battle()


def test_outdoors_move_5_crosses_an_edge_and_acts_or_sprints_a_diagonal():
    offers = outdoors(5).play("p1", "move", {"to": [1, 0]}).offers()
    assert ("task" in offers, "sprint" in offers) == (True, False)
    table = outdoors(5).play("p1", "sprint", {"to": [1, 1]}, QUAL)
    assert (table.hero.at, table.state.acting().id) == ((1, 1), "foe")
    with pytest.raises(Illegal, match="cannot get"):
        outdoors(4).play("p1", "sprint", {"to": [1, 1]})


def test_outdoors_two_squares_take_move_7():
    assert outdoors(7).play("p1", "sprint", {"to": [2, 0]}, QUAL).hero.at == (2, 0)
    assert outdoors(7).play("p1", "move", {"to": [1, 0]}).play("p1", "sprint", {"to": [2, 0]}, QUAL).hero.at == (2, 0)
    with pytest.raises(Illegal, match="cannot get"):
        outdoors(6).play("p1", "sprint", {"to": [2, 0]})


COLUMNS = "load max_lift max_load move defense caution resolve weave shadow sentry parry armor impression presence"
COLUMNS += " wealth stamina serious_wound critical_wound serious_trauma critical_trauma"
# A dot is a figure that cannot be read in the book.
SHEETS = {
    "eden": ("5 5 8 5 8 8 10 9 8 10 9 19 2 1 3 18 9 13 10 14", "4/12/6 4/5/5 2/2/2"),
    "galawa": ("10 7 10 6 12 8 9 13 8 9 16 17 3 2 3 20 12 16 8 12", "8/7/7 4/5/5 6/8/7 4/6/4"),
    "nadridogan": ("4 4 7 4 10 8 9 12 10 11 13 11 2 1 2 14 6 10 8 12", "3/2/2 3/3/4 1/1/1"),
    "harrilay": ("5 5 8 7 9 8 11 10 8 11 10 16 2 1 3 20 10 14 12 16", "2/8/4 4/4/5 2/2/2"),
    "garno": ("4 7 10 9 12 10 8 12 10 8 12 30 3 3 3 18 12 16 6 10", "11/20/9 9/15/7 6/17/8 4/4/4"),
    "marabin": ("2 5 8 6 . . . . . . 9 11 5 4 2 14 8 12 6 10", "4/6/7 3/6/7 2/4/4"),
    "lagino": ("2 5 8 6 . . . . . . . . 5 3 3 . 8 12 8 12", "6/4/6 2/2/2"),
    "darmata": ("6 6 9 . . . . . . . . . . . . . 10 14 . .", "7/5/7 5/8/6 5/8/6 4/5/5 3/3/3"),
    "iranda": ("1 6 9 . . . . . . . . . . . . . 10 14 10 14", "6/9/5 5/5/6 3/3/3"),
    # The book prints Presence 1, without the point for Valor.
    "ashkorika": ("5 8 11 10 . . . . . . 16 26 2 2 4 . 14 18 6 10", "10/8/9 10/17/8 5/5/5"),
}


@pytest.mark.parametrize("key", samples())
def test_the_ten_characters(key):
    (printed, weapons), made = SHEETS[key], sheet(sample_build(key), encumbrance=True)
    expected = {name: int(it) for name, it in zip(COLUMNS.split(), printed.split(), strict=True) if it != "."}
    assert {name: made.values[name] for name in expected} == expected
    assert ["{precision}/{impact}/{damage}".format(**arm.facts) for arm in made.arms.values()] == weapons.split()
    table = Table()
    become_sample(table.hero, key)
    assert legality.points_of(table.hero.build) == 7
    assert ("Inferred" in table.hero.about) == (list(SHEETS).index(key) >= 5)


@pytest.mark.parametrize(
    ("key", "totals"),
    [
        ("eden", "heal +7 set-up-camp +5"),
        ("galawa", "unarmed-attack +6 persuade +3 climb +5 grapple +6 push +6"),
        ("nadridogan", "focus +4 kill +6 blend-in-with-the-crowd -1 ask-the-locals +0"),
        ("harrilay", "first-aid +9 diagnose +6 climb +4 plan-route +6"),
        ("garno", "sneak +4"),
        ("marabin", "ambush +6 locate +6 sneak +6 persuade +5"),
        ("lagino", "assess-situation +5 persuade +7 avoid-legal-trouble +5"),
        ("darmata", "ambush +4 climb +6 sneak +4"),
        ("ashkorika", "climb +6 indoctrinate +1 sneak +1"),
    ],
)
def test_their_task_totals(key, totals):
    table, words = Table(sample_build(key)), totals.split()
    if key == "nadridogan":
        table.play("p1", "place:p1", {"item": "g7", "place": "wielded"})
    assert [f"{usual_bonus(table.attempt(task)):+}" for task in words[::2]] == words[1::2]


def test_helmets_have_their_own_armor():
    assert [figures(sample_build(key), "head_armor") for key in ("eden", "harrilay")] == [[23], [18]]


def test_galawas_longbow_reaches_240_m():
    assert sheet(sample_build("galawa")).arms["g5"].reach[1] == 241


def test_garno_pilots_at_6():
    table = Table(sample_build("garno"))
    table.hero.due = []
    assert table.check("piloting", claims=["pilot:space#0"]).bonus == 6

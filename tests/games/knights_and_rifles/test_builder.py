"""Making a character, lawfully or with the GM's leave."""

import pytest

import tablewright
from tablewright.engine.log import latest_names
from tablewright.engine.match import Match
from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles.characters import legality
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of
from tablewright.games.knights_and_rifles.state import Place, Stage


def building(**options):
    return tablewright.new("knights-and-rifles", seed=1, seats=2, options=options)


def do(match, key, **answer):
    match.play("p1", f"{key}:p1", answer)


def pick(match, *keys, distinguishing=False):
    for key in keys:
        do(match, match.state.all_qualities()[key].kind, which=key, distinguishing=distinguishing)


def problems(match):
    return " ".join(each.text for each in legality.problems(match.state, match.state.cast["p1"]))


def offered(match):
    return [offer.id for offer in match.offers("p1")]


@pytest.mark.parametrize(
    ("which", "ranks"), [("rogue", "232000"), ("scholar", "133000"), ("warrior", "412000"), ("wizard", "112402")]
)
def test_quick_builds(which, ranks):
    match = building()
    do(match, "quick", which=which)
    values = sheet_of(match.state, match.state.cast["p1"]).values
    assert "".join(str(values[each]) for each in ("valor", "wits", "spirit", "might", "flow", "ward")) == ranks
    assert (problems(match), values["has.endurance"], values["has.area_knowledge"]) == ("", 1, 1)


def test_eden_from_nothing():
    match = building(period="late information", encumbrance=True)
    do(match, "traits", valor=2, wits=1, spirit=3, flow=2)
    do(match, "details", name="Eden", languages="English, Hindi")
    pick(match, "honest", "pacifist", "charitable", "to-the-last-breath", "mind-over-matter")
    pick(match, "chummy", "master", distinguishing=True)
    assert problems(match) == "Master needs its task chosen."
    do(match, "quality:master:", focus="heal")
    for item in ("armour/ballistic-5th", "small-arms/submachine-gun-2nd", "clothing/good"):
        do(match, "get", item=item)
    match.play("p1", "finish")
    eden = match.state.cast["p1"]
    values = sheet_of(match.state, eden).values
    assert (eden.stage, eden.determination) == (Stage.PLAYING, 3)
    assert [values[name] for name in ("stamina", "serious_wound", "armor", "impression")] == [18, 9, 19, 2]


@pytest.mark.parametrize(
    ("ranks", "problem"),
    [
        ({"valor": 3}, "cost 8 points"),
        ({"might": 1}, "cost 8 points"),
        ({"valor": 5, "wits": 0}, "Valor cannot be above 4"),
        ({"valor": 0, "wits": 0, "flow": 5}, "Flow cannot be above 4"),
    ],
)
def test_traits_beyond_the_rules(ranks, problem):
    match = building()
    do(match, "traits", **ranks)
    assert (problem in problems(match), "finish" in offered(match)) == (True, False)


@pytest.mark.parametrize(
    ("picked", "special", "problem"),
    [
        ("runner", "", "restrictions pay for 0"),
        ("blind slow", "", "come to 4 picks"),
        ("cowardice charisma", "", "cost 3, and the restrictions pay for 2"),
        ("", "explorer", "One distinguishing restriction pays"),
        ("", "chummy miserliness", "One distinguishing restriction pays"),
        ("", "slow", "not distinguishing for Humans"),
    ],
)
def test_picks_beyond_the_rules(picked, special, problem):
    match = building()
    pick(match, *picked.split())
    pick(match, *special.split(), distinguishing=True)
    assert problem in problems(match)


def test_taking_one_again():
    match = building()
    pick(match, "slow", "poor", "poor", "phobia")
    for key in ("slow", "phobia"):
        with pytest.raises(Illegal):
            pick(match, key)
    do(match, "quality:phobia:", focus="rats")
    pick(match, "phobia")
    with pytest.raises(Illegal, match="already"):
        do(match, "quality:phobia:", focus="rats")
    assert legality.budget(match.state, match.state.cast["p1"]).earned == 5


def test_a_table_can_do_without_extraordinary_strengths():
    match = building(mundane=True)
    pick(match, "slow", "armor")
    assert "plays without" in problems(match)


def test_languages():
    match = building()
    do(match, "details", name="Ada", languages="a, b, c, d")
    assert "3 languages" in problems(match)


def test_starting_gear_trades_three_for_one():
    match = building()
    for item, count in (("melee/sword-3rd", 2), ("shields/shield-3rd", 3), ("melee/knife-3rd", 5)):
        do(match, "get", item=item, count=count)
    assert problems(match) == ""
    do(match, "get", item="melee/staff")
    assert "more than Wealth 3" in problems(match)
    dear = building()
    do(dear, "get", item="armour/plate-4th")
    assert problems(dear) == ""


def test_the_era_gates_gear():
    with pytest.raises(Illegal):
        do(building(), "get", item="small-arms/revolver")
    do(building(period="late steam"), "get", item="small-arms/revolver")


def test_two_hands_and_one_suit():
    match = building()
    for item in ("melee/knife-3rd", "melee/knife-3rd", "melee/staff", "armour/cloth", "armour/leather"):
        do(match, "get", item=item)
    do(match, "place", item="g3", place="wielded")
    do(match, "place", item="g5", place="worn")
    packed = Place.PACKED
    assert [each.place for each in match.state.cast["p1"].build.gear] == [packed, packed, "wielded", packed, "worn"]


def test_the_gm_can_allow_it_and_a_half_made_one_is_kept():
    match = building()
    do(match, "traits", valor=6)
    pick(match, "expert")
    match = Match.load(match.game, match.save())
    assert (match.state.cast["p1"].build.valor, "finish" in offered(match)) == (6, False)
    match.play("gm", "allow:p1")
    match.play("p1", "finish")
    assert "traits:p1" not in offered(match)


def test_leave_for_one_build_is_not_leave_for_another():
    match = building()
    do(match, "traits", valor=3)
    match.play("gm", "allow:p1")
    do(match, "traits", valor=9)
    assert "finish" not in offered(match)


def test_the_dead_make_way_for_somebody_new():
    match = building()
    story = match.play("p1", "ready_made", "galawa").entries
    match.play("gm", "select", "p1")
    match.play("gm", "correct:p1", {"dead": True})
    match.play("p1", "anew:p1")
    assert match.state.cast["p1"].stage is Stage.BUILDING
    story += match.play("p1", "ready_made", "marabin").entries
    assert [entry.text(latest_names(story)) for entry in story] == [
        f"{name} joins the party." for name in ("Galawa", "Marabin")
    ]


def born(ancestry):
    match = building()
    do(match, "traits", valor=2, wits=3, spirit=2, ancestry=ancestry)
    return match


def test_an_elf_is_born_attractive_or_intimidating():
    match = born("ancestries/elves")
    do(match, "birthright", which="intimidating")
    has = {held.id for held in match.state.cast["p1"].build.qualities}
    assert (has, problems(match)) == ({"area-knowledge", "longevity", "intimidating"}, "")


def test_further_levels_of_an_inborn_strength_are_paid_for():
    match = born("ancestries/elves")
    pick(match, "attractive")
    assert "The strengths cost 1, and the restrictions pay for 0" in problems(match)
    match = born("ancestries/elves")
    pick(match, "attractive", distinguishing=True)
    assert "One distinguishing restriction pays" in problems(match)
    pick(match, "loner", distinguishing=True)
    assert problems(match) == ""


def test_the_undead_cannot_shed_their_restrictions():
    match = born("ancestries/undead")
    assert problems(match) == ""
    do(match, "quality:no-rest:", remove=True)
    assert problems(match) == "Undead always have No Rest."


def test_a_ready_made_character_in_the_party_is_not_offered_again():
    match = tablewright.new("knights-and-rifles", seed=1, seats=3)
    match.play("p1", "ready_made", "galawa")
    (offer,) = [offer for offer in match.moves("p2") if offer.id == "ready_made"]
    others = [option.id for option in offer.question.options]
    assert others and "galawa" not in others

import pytest

from tablewright import Illegal
from tablewright.games.knights_and_rifles.cast.recruits import roster, twists
from tablewright.games.knights_and_rifles.state import GM, Side
from tablewright.games.knights_and_rifles.world import World
from tests.games.knights_and_rifles.expeditions import HIGH, Expedition
from tests.games.knights_and_rifles.situations import DEC, FAIL


def test_everybody_and_everything_can_be_put_on_the_map_in_every_variant():
    for key, row in roster(World()).items():
        table = Expedition().outdoors()
        for twist in ("", *list(twists(row))[-2:]):
            who = table.summon(f"{key};{twist}".rstrip(";"))
            assert who.at is not None
            assert table.stamina(who.id) > 0
        assert table.offers(GM)


def test_a_group_is_numbered_and_stands_apart():
    table = Expedition().outdoors()
    table.summon("wolf", count=3)
    wolves = [each for each in table.state.cast.values() if each.side is Side.FOES]
    assert ([each.name for each in wolves], len({each.at for each in wolves})) == (["Wolf 1", "Wolf 2", "Wolf 3"], 3)


def test_players_learn_nothing_of_a_secret_recruit():
    table = Expedition()
    table.summon("monsters/dragon", secret=True)
    assert "Dragon" not in str(table.match.seen_by("p1")) + "".join(e.text() for e in table.log if e.reaches("p1"))


def test_an_unknown_name_or_variant_is_refused():
    with pytest.raises(Illegal, match="did you mean 'Wolf'"):
        Expedition().summon("Wolff")
    with pytest.raises(Illegal, match="Wolf cannot be 'armed'"):
        Expedition().summon("Wolf; armed")


def test_an_npc_has_move_and_wealth_by_its_level():
    table = Expedition()
    values = table.values(table.summon("npc-levels/lieutenant").id)
    assert (values["valor"], values["move"], values["wealth"]) == (2, 6, 3)


def test_an_animal_has_parry_as_defense_and_resists_with_valor_for_spirit():
    table = Expedition()
    wolf = table.summon("Wolf").id
    values = table.values(wolf)
    assert (values["parry"], values["resolve"], values["spirit"]) == (values["defense"], 7 + values["valor"], 0)
    assert table.check("resist-stun", by=wolf).bonus == values["valor"]


@pytest.mark.parametrize(("monster", "attacks", "actions"), [("chimera", 3, 1), ("hydra", 9, 1), ("dragon", 2, 2)])
def test_monsters_attack_several_times(monster, attacks, actions):
    table = Expedition()
    values = table.values(table.summon(f"monsters/{monster}").id)
    assert (1 + values["can.melee_attacks"], 1 + values.get("can.actions", 0)) == (attacks, actions)


def test_an_ancestry_gives_its_fixed_traits():
    table = Expedition()
    man, troll = (table.values(table.summon(what).id) for what in ("Guard", "Guard; trollkin"))
    assert (troll["size"], troll["armor"] - man["armor"], troll["has.no_pain"]) == (1, 2, 1)


def test_a_heroic_table_makes_an_extra_confirm_a_decisive_success():
    table = Expedition().land(heroic_extras=True)
    thug = table.summon("Thug").id
    assert table.task("gamble", *DEC, 5, by=thug).state.cast[thug].purse == [1]


def test_six_dice_give_a_personality_that_only_the_gm_reads():
    table = Expedition()
    thug = table.summon("Thug")
    table.play(GM, "flesh_out", None, (6, 6, 6, 1, 1, 1))
    assert (bool(thug.notes), thug.build.spirit > 1) == (True, True)
    assert thug.notes not in str(table.match.seen_by("p1"))


@pytest.mark.parametrize(
    ("what", "defense"),
    [("walls/stone-wall-30-cm", 5), ("doors/iron-door", 7), ("locks/lock-security-12-early-bronze", 12)],
)
def test_walls_doors_and_locks_are_things_to_attack(what, defense):
    table = Expedition()
    thing = table.summon(what)
    values = table.values(thing.id)
    assert (thing.side, values["parry"], values["critical_wound"] - values["serious_wound"]) == (
        Side.BYSTANDERS,
        defense,
        4,
    )


def test_a_trap_is_located_against_its_camouflage_or_attacks_with_its_grade():
    table = Expedition()
    trap = next(
        each.value for each in table.offers(GM)["trap"].question.fields["trap"].options if each.id == "traps/crossbow"
    )
    table.play(GM, "trap", {"trap": trap.id, "victim": "p1", "caution": 9}, (*FAIL, *HIGH, *FAIL))
    assert (table.rolled("Locate"), table.rolled("Ranged Attack")) == (
        [(4, 9 + trap.camouflage)],
        [(10 + trap.grade, 9)],
    )


def test_the_head_of_a_ceratops_takes_the_hits_from_the_front():
    table = Expedition()
    beast = table.summon("Ceratops", side="bystanders")
    assert table.attack(*HIGH, *FAIL, arm="unarmed", on=beast.id).rolled("Slam Hit")[0][1] == 19

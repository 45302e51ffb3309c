"""Strengths that do more than change a figure or add a line; `test_restrictions` has the tables of those."""

import pytest

from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles import maps
from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.characters import gear, legality
from tablewright.games.knights_and_rifles.tasks.reckoning import duration
from tablewright.games.knights_and_rifles.tasks.records import TURN
from tests.games.knights_and_rifles.situations import DEC, FAIL, QUAL, Table, person, sheet

SWORD, KNIFE, REVOLVER, BOW = "melee/sword-3rd", "melee/knife-3rd", "small-arms/revolver", "early-ranged/longbow-4th"


def having(qualities, **more):
    return Table(person(has=qualities), **more)


def arm(build, key="g1", **options):
    return "{precision}/{impact}/{damage}".format(**sheet(build, **options).arms[key].facts)


def attacks(table):
    return [key.partition(":")[2] for key in table.offers() if key.startswith("attack:")]


@pytest.mark.parametrize(
    ("quality", "weapon", "figures"),
    [
        ("", SWORD, "4/5/5"),
        ("accurate-maneuvers", KNIFE, "4/5/6"),
        ("expert:melee-attack", KNIFE, "5/4/5"),
        ("expert:melee-attack", REVOLVER, "3/8/6"),
        ("master:ranged-attack", REVOLVER, "5/8/6"),
        ("archer", BOW, "5/6/5"),
        ("archer", REVOLVER, "3/8/6"),
        ("weapon-master:knife", KNIFE, "6/4/5"),
        ("weapon-master:rapier", KNIFE, "4/4/5"),
        ("woodcutter", KNIFE, "6/4/5"),
        ("woodcutter", REVOLVER, "3/8/6"),
        ("super-strong", BOW, "4/11/5"),
        ("super-strong", REVOLVER, "3/8/6"),
    ],
)
def test_weapon_figures(quality, weapon, figures):
    assert arm(person(2, 3, 4, has=quality, holds=weapon, packs=KNIFE)) == figures


def test_accurate_maneuvers_is_for_the_unencumbered():
    light, laden = (
        Table(person(1, 4, has="accurate-maneuvers", adjusted={"load": load}), encumbrance=True) for load in (1, 2)
    )
    assert [light.check(key).bonus for key in ("swim", "long-jump", "pull-yourself-up")] == [4, 4, 4]
    assert laden.check("pull-yourself-up").bonus == 1
    assert [duration(table.attempt("change-position")) for table in (light, laden)] == [0, TURN]


def test_an_expert_attacker_is_not_counted_twice():
    assert Table(person(has="expert:melee-attack", holds=KNIFE)).check("melee-attack", "foe", subject="g1").bonus == 5


def test_a_weapon_master_parries_better():
    assert sheet(person(has="weapon-master:knife", holds=KNIFE)).values["parry"] == 10


def test_a_martial_artist_hits_harder():
    assert arm(person(3, has="martial-artist"), "unarmed") == "3/4/3"


@pytest.mark.parametrize(
    ("qualities", "serious"),
    [("elusive-target", 8), ("mind-over-matter", 9), ("elusive-target mind-over-matter", 9)],
)
def test_the_best_pair_of_traits_sets_the_wound_threshold(qualities, serious):
    assert sheet(person(1, 3, 4, has=qualities)).values["serious_wound"] == serious


@pytest.mark.parametrize(
    ("quality", "task"), [("fearless", "resist-fear"), ("free-falling", "avoid-falling"), ("free-falling", "fall")]
)
def test_a_success_is_always_decisive(quality, task):
    assert having(quality).check(task).read((5, 3)) == ("decisive", 3)


def test_a_parkour_climber_jumps_once_a_turn_for_free():
    table = Table(person(3, has="parkour-climber")).battle().task("high-jump", 5, 5)
    assert not table.state.battle.go.acted
    assert table.task("high-jump", 5, 5).state.battle.go.acted


@pytest.mark.parametrize(
    ("quality", "helps", "not_with"),
    [
        ("pathologist", "disease immanent-organ-failure malignant-cancer poisoned radiation-sickness", "dazed"),
        ("psychiatrist", "compulsion cowardice gloominess loose-cannon loner paranoia phobia shell-shock", "disease"),
        ("surgeon", "crippled-arm crippled-eye crippled-leg inner-bleeding malignant-cancer serious-injury", "phobia"),
    ],
)
def test_specialists(quality, helps, not_with):
    for key in [*helps.split(), not_with]:
        table = Table(person(has=quality), person(has=f"~{key}"))
        for task in ("diagnose", "remove-a-temporary-restriction"):
            assert table.check(task, "foe", subject=f"~{key}:").bonus == (2 if key == not_with else 4)


def test_a_field_medic_treats_poison():
    table = Table(person(has="field-medic"), person(has="~poisoned"))
    assert table.check("remove-a-temporary-restriction", "foe", subject="~poisoned:").bonus == 4


def test_the_attractive_need_no_fine_clothes():
    plain, dressed = (Table(person(has="attractive", wears=key)) for key in ("", "clothing/fine"))
    assert [table.check("persuade", "foe").bonus for table in (plain, dressed)] == [4, 5]


@pytest.mark.parametrize(
    ("quality", "task", "bonus"),
    [
        ("carousing", "ask-the-locals", 3),
        ("intimidating", "persuade", 4),
        ("might-makes-me-right", "persuade", 3),
        ("reputation", "persuade", 3),
    ],
)
def test_presence_stands_in_for_impression(quality, task, bonus):
    assert Table(person(3, 1, 4, has=quality)).check(task, "foe").bonus == bonus


def test_charisma_heartens():
    assert having("charisma").hurt(5, whom="foe").call("persuade", *DEC, on="foe").foe.lost == 2


def test_fast_talk_covers_an_assessment_and_its_plea():
    table = having("fast-talk")
    began = table.state.clock
    table.task("assess-situation", *QUAL, on="foe", claims=["fast-talk:#0"]).follow("persuade", *DEC)
    assert table.state.clock - began == TURN
    with pytest.raises(Illegal):
        table.task("assess-situation", *QUAL, on="foe", claims=["fast-talk:#0"])


def test_rank_lends_gear_and_comes_cheap_with_rhetoric():
    table = having("rank:army:2")
    assert gear.dearest(table.state, table.hero, "p1") == 5
    builds = [person(has=f"rank:army:4 {more}") for more in ("", "rhetoric", "status:court")]
    assert [legality.picks_of(build, build.qualities[0]) for build in builds] == [4, 1, 1]


def test_status_dresses_its_holder_and_awes_only_those_below():
    tables = [Table(person(has=f"status:court:{levels}", wears="clothing/fine")) for levels in (1, 2)]
    assert [legality.budget(table.state, table.hero).gear for table in tables] == [3**5, 0]
    equals = Table(person(has="status:court"), person(has="status:court"))
    assert equals.check("persuade", "foe", claims=["status:court#0"]).bonus == 2


def test_smooth_outranks_easy_to_read():
    assert Table(foe=person(has="smooth easy-to-read")).check("assess-situation", "foe").read((6, 6)).e == 0


def test_straight_to_the_point():
    assert "goes along with" in having("straight-to-the-point").task("persuade", *DEC, on="foe").story
    with pytest.raises(Illegal):
        Table().task("persuade", *DEC, on="foe")


@pytest.mark.parametrize(("quality", "weapon"), [("archer", BOW), ("gunslinger", REVOLVER)])
def test_a_burst_of_two(quality, weapon):
    table = Table(person(has=quality, holds=weapon), apart=5)
    single = table.check("ranged-attack", "foe", subject="g1").bonus
    assert table.check("ranged-attack", "foe", subject="g1", burst=1, volley=2).bonus == single - 1 + 2
    assert table.odds(volley=2)["Miss"] < table.odds()["Miss"]


def test_a_gunslinger_reloads_for_free():
    assert [sheet(person(has=has, holds=REVOLVER)).arms["g1"].reload > 0 for has in ("", "gunslinger")] == [True, False]


def test_carnage_cuts_on():
    table = Table(person(3, has="carnage", holds=SWORD))
    table.add("second", along=2)
    table.battle().attack(6, 6, *QUAL, 1, 1, 1, *QUAL, 1)
    assert (table.foe.out, attacks(table)) == (True, ["g1", "unarmed"])
    assert attacks(table.attack(*FAIL, on="second")) == []


def test_a_daredevil_leaps_into_the_blow():
    table = Table(person(3, has="daredevil", holds=SWORD), person(printed={"serious_wound": 20})).battle()
    table.task("high-jump", 6, 2).attack(1, 1, 1, 1)
    assert ("9 against 9" in table.story, "10 against 9" in table.story, table.foe.lost) == (True, True, 6 + 2)


def test_no_pain():
    assert having("no-pain oversensitive").hurt(1).hero.conditions == []


def test_to_the_last_breath():
    table = having("to-the-last-breath").call("resist-fatigue", *FAIL, 3)
    assert table.hero.lost == 2
    assert table.hurt(20, what="fatigue").check("resist-stun").bonus == 2
    assert "Resist Unconsciousness" in table.hurt(1, *QUAL).story


@pytest.mark.parametrize(
    ("levels", "weapons", "then"),
    [
        (1, f"{KNIFE} {KNIFE}", ["g2"]),
        (1, KNIFE, ["unarmed"]),
        (1, f"{SWORD} {KNIFE}", []),
        (2, f"{SWORD} {SWORD}", ["g2"]),
    ],
)
def test_two_weapon_combat(levels, weapons, then):
    table = Table(person(3, has=f"two-weapon-combat::{levels}", holds=weapons)).battle()
    assert attacks(table.attack(*FAIL)) == then


def test_further_actions_come_last_unless_one_is_quick():
    def queue(qualities):
        return Table(person(1, has=qualities)).battle().state.battle.queue

    assert queue("additional-action") == ["foe", "p1", "p1"]
    assert queue("super-quick") == ["p1", "foe"]
    assert queue("super-quick::2 additional-action") == ["p1", "p1", "foe"]


def test_the_super_quick_parry_shots():
    assert sheet(person(has="super-quick", holds="melee/rapier")).values["defense"] == 12


def test_additional_melee_attacks():
    table = Table(person(3, has="additional-melee-attack::2", holds=SWORD)).battle().attack(*FAIL).attack(*FAIL)
    assert attacks(table.attack(*FAIL, arm="unarmed")) == []


def test_an_alternate_form():
    table = having("alternate-form")
    table.hero.forms = [person(4, 0, 1, has="alternate-form")]
    assert (table.task("change-form", 3).values()["valor"], table.task("change-form", 3).values()["valor"]) == (4, 2)


def test_the_amorphous_take_no_restrictions():
    assert having("amorphous").hurt(8).has() == {"amorphous"}


@pytest.mark.parametrize(
    ("period", "step", "blast"), [("late exploration", 2, 3), ("early steam", 4, 5), ("early cosmic", 6, 10)]
)
def test_three_strengths_grow_with_the_era(period, step, blast):
    values = sheet(person(has="armor::2 explosion strong-fields"), period=Period(period)).values
    assert (values["armor"], values["explosion_step"], values["bubble_armor"]) == (9 + 2 * step, blast, blast)


def test_natural_armor_does_not_add_to_worn():
    assert sheet(person(has="armor", wears="armour/plate-4th")).values["armor"] == 15


def test_supernatural_protection_needs_bare_skin():
    assert sheet(person(has="supernatural-protection", ward=4, wears="armour/cloth")).values["armor"] == 11


@pytest.mark.parametrize("task", ["command", "entertain", "indoctrinate", "interrogate", "persuade"])
def test_brick_mind(task):
    assert Table(person(might=2, flow=2), person(has="brick-mind")).check(task, "foe").hopeless


@pytest.mark.parametrize(
    ("own", "theirs"),
    [
        ("elemental-fire", "elemental-earth"),
        ("elemental-earth", "elemental-water"),
        ("elemental-water", "elemental-fire"),
        ("powers-of-light", "powers-of-darkness"),
        ("powers-of-darkness", "powers-of-light"),
    ],
)
def test_opposed_powers(own, theirs):
    tables = [Table(person(has=own, might=2, flow=2), person(has=has)) for has in ("", theirs)]
    plain, opposed = (table.check("command", "foe").bonus for table in tables)
    assert opposed == plain + 2


@pytest.mark.parametrize(
    ("quality", "task", "add"),
    [
        ("reliable-bless:runner", "bless", 2),
        ("reliable-curse:slow", "curse", 2),
        ("reliable-transformation:self-into-animal", "change", 4),
    ],
)
def test_reliable_powers(quality, task, add):
    tables = [Table(person(has=has, might=2, flow=2)) for has in ("", quality)]
    plain, reliable = (table.check(task, "p1", subject=quality.partition(":")[2]).bonus for table in tables)
    assert reliable == plain + add


def test_the_light_can_strike_fear():
    table = Table(person(has="powers-of-light", might=4, flow=4)).call("command", 6, 6, on="foe")
    assert "against 10" in table.answer("Strike fear", *DEC).story


def test_explosive_breath_reaches_as_far_as_valor():
    build = person(4, has="explosive-breath")
    assert Table(build, apart=4).task("explosive-breath", *QUAL, *QUAL, 1, on="foe").foe.lost == 4
    with pytest.raises(Illegal, match="reach"):
        Table(build, apart=5).task("explosive-breath", on="foe")


@pytest.mark.parametrize(
    ("qualities", "penalties"),
    [
        ("", [2, 5, 4]),
        ("extra-sensitive-vision", [0, 5, 4]),
        ("wide-spectrum-vision", [2, 2, 0]),
        ("wide-spectrum-vision extra-sensitive-vision", [0, 0, 0]),
    ],
)
def test_eyes(qualities, penalties):
    rows = [
        {"illumination": "illumination/weak"},
        {"illumination": "illumination/darkness"},
        {"weather": "weather/fog"},
    ]
    assert [having(qualities).check("locate", "foe", levels=row).target - 9 for row in rows] == penalties


def test_invisibility():
    for eyes, penalty in (("", 5), ("wide-spectrum-vision", 0)):
        table = Table(person(has="invisibility"), person(has=eyes)).task("turn-invisible")
        assert table.check("locate", "p1", by="foe").target == 9 + penalty


def test_extreme_speed_is_hard_to_shoot_at():
    table = Table(person(4, has="extreme-speed::3"), person(holds=REVOLVER), apart=84).battle()
    table.play("p1", "move", {"towards": "foe"}).end_turn()
    assert table.check("ranged-attack", "p1", by="foe", subject="g1").target == 11 + 5


def on_a_strip(table, ground):
    table.state.map, table.state.fog = maps.Map("A strip", len(ground), 1, ground), maps.Fog(off=True)
    table.hero.at, table.foe.at = (0, 0), (len(ground) - 1, 0)
    return table


def test_flight_crosses_a_pit():
    ground = maps.Ground.FLOOR * 2 + maps.Ground.PIT + maps.Ground.FLOOR * 4
    assert on_a_strip(having("flight::3"), ground).play("p1", "move", {"to": [3, 0]}).hero.at == (3, 0)
    with pytest.raises(Illegal, match="cannot get"):
        on_a_strip(Table(), ground).play("p1", "move", {"to": [3, 0]})


def test_pass_through():
    table = on_a_strip(having("pass-through::2"), maps.Ground.FLOOR * 4)
    table.state.map = maps.drawing.with_walls(table.state.map, [(100, 0, 100, 100)], maps.Barrier.WALL)
    assert "stride" not in table.task("pass-through", thickness=51).offers()
    assert table.task("pass-through", thickness=50).play("p1", "stride", {"to": [1, 0]}).hero.at == (1, 0)


def test_immune():
    assert having("immune").gain("poisoned").gain("disease").has() == {"immune"}


@pytest.mark.parametrize(
    ("quality", "ages"), [("", [30, 35, 50, 60, 65, 70]), ("longevity", [60, 70]), ("longevity::2", [])]
)
def test_who_ages(quality, ages):
    for age in (25, 30, 31, 35, 50, 60, 65, 70):
        table = having(quality)
        table.hero.age = age - 1
        next(timer for timer in table.hero.timers if timer.tag == "birthday").at = table.state.clock
        assert ("Resist Aging" in table.wait(1, "turn", *(6, 6) * (age in ages)).story) == (age in ages)


def test_multiplying_heads():
    hydra = person(has="multiplying-heads:pointed", printed={"stamina": 99})
    table = Table(person(4, holds=f"melee/axe-3rd {KNIFE}"), hydra).battle().attack(6, 6, *QUAL)
    assert ("additional-melee-attack" in table.has("foe"), table.foe.out) == (True, False)
    assert "additional-melee-attack" not in table.end_turn().end_turn().attack(6, 6, *QUAL, arm="g2").has("foe")
    assert table.end_turn().end_turn().attack(6, 6, *QUAL, arm="g2").foe.dead


def test_out_of_the_ordinary():
    build = person(has="out-of-the-ordinary:might-and-ward")
    assert [legality.top_rank(build, trait) for trait in ("might", "flow", "ward", "valor")] == [5, 4, 5, 4]


def test_a_poisonous_attack():
    table = Table(person(3, has="poisonous-attack::2")).battle().attack(*QUAL, *QUAL, arm="unarmed")
    assert table.foe.build.qualities[0].figures == {
        "caution": 7,
        "damage": 4,
        "lethality": 8,
        "defense": 4,
        "seconds": 240,
    }


@pytest.mark.parametrize(("levels", "unit"), [(1, "hour"), (2, "minute"), (3, "turn")])
def test_regeneration(levels, unit):
    table = having(f"regeneration::{levels} ~slow").hurt(7).wait(1, unit, 4)
    assert (table.hero.lost, "~slow" in table.has()) == (3, True)
    assert "~slow" not in table.wait(5, unit, 4).has()


def test_the_super_strong_wrestle_as_if_larger():
    assert having("super-strong").check("push", "foe").bonus == 2 + 6


def test_an_uncanny_appearance_frightens_once():
    table = having("uncanny-appearance::3").deed("show myself", *QUAL).deed("show myself")
    assert table.foe.lost == 9 - 5


def test_the_vacuum_proof_are_sealed():
    assert having("vacuum-proof").hurt(1, 6, what="burn").hero.lost == 1


def test_blank_is_lost_to_a_reputation():
    table = having("blank", determination=3, pace="fast").session().play("p1", "improve", "reputation::1")
    assert table.has() == {"reputation"}

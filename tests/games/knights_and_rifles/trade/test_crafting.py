from random import Random

import pytest

from tablewright import Illegal
from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.state import GM
from tablewright.games.knights_and_rifles.tasks.reckoning import duration
from tablewright.games.knights_and_rifles.tasks.records import DAY, HOUR, MINUTE
from tablewright.games.knights_and_rifles.trade.crafting import improved
from tablewright.games.knights_and_rifles.trade.orders import order_of
from tests.games.knights_and_rifles.expeditions import BEST, HIGH, Expedition
from tests.games.knights_and_rifles.situations import DEC, FAIL, QUAL, person

SPEAR, QUICK = "melee/long-spear-3rd", {"haste": "1 day"}


def smith(period=Period.LATE_STEEL, **more):
    return Expedition(person(spirit=4, **more), period=period)


def test_an_invention_opens_assembling_and_their_dice_improve_the_thing():
    table = smith().order("make", SPEAR, *DEC, **QUICK).follow("assemble", 6, 1).answer("damage")
    assert table.rolled("Invent") == [(9 + 4 - 4, 3 + 1)]
    assert table.rolled("Assemble") == [(7 + 4 + 3 - 2, 7 + 1)]
    assert table.hero.build.gear[0].item.damage == 3 + 1


@pytest.mark.parametrize(("value", "better"), [(19, 20), (20, 25), (50, 60), (100, 120)])
def test_large_figures_improve_by_more(value, better):
    assert improved(value) == better


def test_a_recipe_needs_no_invention_and_a_batch_makes_ten():
    table = smith(has="recipe:long-spear").order("make", SPEAR, *HIGH, batch=True)
    assert table.rolled("Assemble") == [(10 + 4 - 2 - 2, 8)]
    assert (table.hero.build.gear[0].count, table.state.clock) == (10, (8 + 3) * HOUR)


def test_an_artisan_knows_the_simplest_things_of_their_craft():
    assert smith(has="artisan:woodworking").order("make", "Staff", *HIGH).gear == ["Staff"]


@pytest.mark.parametrize(
    ("expense", "time"), [(0, 30 * MINUTE), (3, 3 * HOUR), (6, 3 * DAY), (8, 14 * DAY), (11, 60 * DAY)]
)
def test_assembling_takes_longer_the_dearer_the_thing(expense, time):
    assert duration(smith().attempt("assemble", subject="other", price=expense)) == time


def test_the_next_era_is_harder_and_none_further_can_be_reached():
    table = smith()
    assert table.check("invent-item", subject="small-arms/musket-1st").bonus == 4 - 6
    with pytest.raises(Illegal, match="more than an era ahead"):
        table.order("make", "Revolver")


def test_a_stumped_inventor_is_offered_only_what_they_have_designed():
    table = smith().order("make", SPEAR, *QUAL, **QUICK).order("make", "Bastard Sword", *FAIL, *HIGH, **QUICK)
    question = table.offers()["make"].question
    assert {question.draw(Random(seed))["order"].text for seed in range(10)} == {SPEAR}


def test_a_failed_invention_is_barred_until_something_is_recalled():
    table = smith().order("make", "Bastard Sword", *FAIL, *HIGH, **QUICK)
    assert "make" not in table.offers()
    table.task("recall-information", *DEC, subject="invent-item")
    assert ("make" in table.offers(), table.check("invent-item", subject=SPEAR).bonus) == (True, 4 + 4 + 3)


def test_an_electrical_kit_of_the_late_information_period():
    kit = order_of(smith(Period.LATE_INFORMATION).state, "toolkits/basic-kit; expertise electrical").ware
    assert (kit.load, kit.expense, kit.grade) == (3, 4, 3)


def test_only_the_right_kit_helps():
    table = smith().give("toolkits/basic-kit; expertise sewing")
    assert table.check("assemble", subject=SPEAR).bonus == 4 - 2
    assert table.check("assemble", subject="clothing/basic").bonus == 4 + table.hero.build.gear[0].item.grade


def test_a_dwarf_with_unobtanium_improves_mail_by_spirit():
    order = "armour/mail-2nd; resistance 7; lighter 2"
    table = smith(ancestry="ancestries/dwarves")
    mail = order_of(table.state, order)
    assert (mail.ware.resistance, mail.ware.load, mail.expense, mail.needs) == (11, 0.5, 14, {"ward": 4, "flow": 3})
    with pytest.raises(Illegal, match="needs Flow 3"):
        table.play("p1", "make", {"order": order})
    table.play(GM, "brew.gear", {"name": "Unobtanium", "load": "1"}).give("Unobtanium")
    assert "roll" in table.play("p1", "make", {"order": order}).offers()


def test_a_snare_uses_up_a_rope():
    with pytest.raises(Illegal, match="uses up a rope"):
        smith(has="recipe:snare").order("make", "traps/snare")
    assert smith(has="recipe:snare", packs="climbing/hempen").order("make", "traps/snare", *HIGH).gear == ["Snare"]


def test_a_security_system_costs_security_less_four_and_size():
    table = smith().task("conceive-security", *HIGH, security_level=10, guarded_size=2)
    assert (table.rolled("Conceive Security"), table.hero.designs[0].own.expense) == ([(12, 12)], 8)


def test_a_researched_remedy_has_spirit_for_its_grade():
    table = smith().task("medical-research", *HIGH, subject="poisons/alcohol", **QUICK)
    remedy = table.hero.designs[0].own
    assert (table.rolled("Medical Research"), remedy.grade, remedy.expense) == ([(10, 9)], 4, 9 + 4 - 10)


def damaged_wagon():
    table = smith().give("toolkits/basic-kit; expertise metalworking")
    wagon = table.summon("vehicles/wagon", side="party")
    wagon.lost = 10
    return table.gain("reduced-speed", whom=wagon.id).task("identify", *QUAL, on=wagon.id), wagon


def test_a_decisive_repair_restores_grade_and_die_and_mends_a_fault_and_a_team_helps():
    table, wagon = damaged_wagon()
    grade = table.attempt("repair", wagon.id)["tools"]
    table.follow("repair", *DEC, team=5)
    assert table.rolled("Repair")[0][0] == 9 + 4 + grade + 4
    assert (wagon.lost, table.has(wagon.id)) == (10 - max(0, grade) - 3, set())


def test_keeping_it_running_holds_for_a_minute():
    table, wagon = damaged_wagon()
    assert table.follow("keep-it-running", *HIGH).has(wagon.id) == set()
    assert table.wait(1, "minute").has(wagon.id) == {"~reduced-speed"}


def test_only_a_scholar_recalls_what_is_obscure():
    obscure = {"obscurity": "obscurity/one-in-ten-knows", "subject": "medical-research"}
    with pytest.raises(Illegal, match="only a scholar"):
        smith().task("recall-information", *BEST, **obscure)
    assert "knows enough" in smith(has="scholar:biology").task("recall-information", *BEST, **obscure).story


def test_what_is_forgotten_must_be_researched_and_a_library_helps():
    table = smith(packs="libraries/essential-science").task("recall-information", *FAIL)
    with pytest.raises(Illegal, match="must be researched"):
        table.task("recall-information", *BEST)
    table.task("research-topic", *HIGH, haste="1 hour")
    assert table.rolled("Research Topic") == [(10 + 4 + 3 - 6, 7)]
    assert table.check("acquire-item").bonus == 2 + 3 + 4


def test_software_helps_only_with_a_computer_that_can_run_it():
    table = smith(Period.LATE_INFORMATION).give("software/assisting; task hack; complexity 4")
    assert table.check("hack").bonus == 2
    assert table.give("Mainframe (1st)").check("hack").bonus == 2 + 3


def test_a_bug_locates_with_its_sense_is_found_against_its_stealth_and_runs_for_a_week():
    table = Expedition(person(packs="surveillance/audio-1st")).play("p1", "deploy", "g1")
    bug = next(each for each in table.state.cast.values() if each.build.thing)
    assert (table.check("locate", "foe", by=bug.id).bonus, table.check("locate", bug.id, by="foe").target) == (1, 13)
    assert table.wait(7, "day").state.cast[bug.id].out
    assert table.play("p1", "fetch", bug.id).gear == ["Audio Bug (1st)"]


def test_an_intensive_care_unit_works_alone():
    table = Expedition(person(packs="intensive-care/icu-4th")).play("p1", "deploy", "g1")
    unit = next(each for each in table.state.cast.values() if each.build.thing)
    assert (
        table.call("diagnose", *QUAL, on="foe", by=unit.id, haste="1 minute").rolled("Diagnose")[0][0] == 8 + 4 + 7 - 4
    )

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablewright import Illegal
from tablewright.games.knights_and_rifles.homebrew.brews import Brew, read_brew
from tablewright.games.knights_and_rifles.lookup import with_packs
from tablewright.games.knights_and_rifles.state import GM
from tests.games.knights_and_rifles.expeditions import Expedition
from tests.games.knights_and_rifles.situations import DEC, FAIL, person

PACK = """\
[[weapon]]
name = "Épée"
like = "Rapier"
damage = 5

[[npc]]
name = "Bog Lurker"
like = "Thug"
armor = 12

[[strength]]
name = "Sea Legs"
bonuses = [{ tasks = ["forge-a-seal"], add = 2 }]
values = [{ of = "move", add = "level" }]

[[task]]
name = "Forge a Seal"
trait = "Wits"
target = "2 + target.caution"
whom = "other"
time = "1 hour"
success = [{ do = "earn", amount = "1 + e" }]
failure = [{ do = "fatigue", amount = "1d6" }]
"""


def brewed(text=PACK, table=None):
    return (table or Expedition()).play(GM, "brew.pack", {"text": text, "file": "pack.toml"})


def test_a_pack_adds_gear_a_creature_a_strength_and_a_task_that_all_play():
    table = brewed().give("Épée; grants sea legs")
    assert (table.hero.build.gear[0].item.damage, table.values()["move"]) == (5, 7)
    assert table.values(table.summon("Bog Lurker").id)["armor"] == 12
    assert table.task("forge-a-seal", *DEC, on="foe").rolled("Forge a Seal") == [(9 + 2 + 2, 2 + 9)]
    assert (table.hero.purse, table.task("forge-a-seal", *FAIL, 5, on="foe").hero.lost) == ([4], 5)


def test_an_entry_with_a_name_of_the_book_overrides_it_for_those_who_have_it_already():
    table = Expedition(person(wears="armour/mail-2nd"))
    brewed('[[armour]]\nname = "mail (2nd)"\nresistance = 9\n[[task]]\nname = "Long Jump"\ntarget = 3', table)
    assert (table.values()["armor"], table.check("long-jump").target) == (9 + 9, 3)


def test_players_can_look_up_the_gear_of_the_table_but_not_its_creatures():
    seen = str(brewed().match.seen_by("p1"))
    assert ("Épée" in seen, "Bog Lurker" in seen) == (True, False)


def test_whoever_has_an_entry_that_is_taken_out_keeps_it():
    table = brewed().give("Épée").play(GM, "brew.remove", "0:homebrew/epee")
    assert (table.state.world.items, table.gear) == ({}, ["Épée"])


@pytest.mark.parametrize(
    "saved",
    [
        PACK.encode("utf-8-sig"),
        PACK.encode("utf-16"),
        PACK.replace("\n", "\r\n").encode("cp1252"),
        f"```toml\n{PACK}```\n".replace(" = ", "\xa0=\xa0").encode(),
        PACK.replace("[[weapon]]", "[[Weapons]]").replace("damage", "Damage").encode(),
    ],
)
def test_a_pack_as_people_save_it_reads_like_a_clean_one(saved):
    assert with_packs([("pack.txt", saved)]).listings[:4] == with_packs([("pack.toml", PACK.encode())]).listings[:4]


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("damage = 5", "damage = five", "line 4: this is not TOML"),
        ("damage = 5", 'damage = "lots"', "line 4, weapon 'Épée': damage: expected a whole number"),
        ("damage = 5", "damgae = 5", "line 4.*did you mean 'damage'"),
        ('"Rapier"', '"Rapiers of doom"', "line 3.*for it to be like"),
        ("[[npc]]", "[[npcc]]", "line 6.*did you mean 'npc'"),
        ('["forge-a-seal"]', '["forge-a-seel"]', "line 13.*did you mean 'forge-a-seal'"),
        ("target.caution", "target.cation", "line 19.*'target.cation' has no value"),
        ("2 + target.caution", "__import__('os')", "line 19.*the formula"),
        ("2 + target.caution", "9 / lost", "line 19.*divide only by a number"),
        ('"1 hour"', '"a while"', "line 21.*not a time"),
        ('"earn"', '"explode"', "line 22.*no effect 'explode'"),
        ("Bog Lurker", "", "line 7.*needs a name"),
    ],
)
def test_a_faulty_pack_is_refused_with_its_line_and_cause_and_nothing_is_loaded(old, new, complaint):
    table = Expedition()
    with pytest.raises(Illegal, match=f"pack.toml, {complaint}"):
        brewed(PACK.replace(old, new), table)
    assert (table.state.world.items, table.state.tasks) == ({}, {})


def test_tasks_that_force_each_other_come_to_an_end():
    table = brewed('[[task]]\nname = "Echo"\nsuccess = [{ do = "drain", amount = 0 }, { do = "force", what = "echo" }]')
    assert 1 < table.task("echo").story.count("loses 0") < 100


def test_so_do_tasks_that_each_force_several():
    echo = '{ do = "force", what = "echo" }'
    table = brewed(f'[[task]]\nname = "Echo"\nsuccess = [{{ do = "drain", amount = 0 }}, {echo}, {echo}, {echo}]')
    assert table.task("echo").story.count("loses 0") <= 3001


def test_the_forms_add_the_same_things():
    table = Expedition().play(GM, "brew.gear", {"name": "Boar Spear", "like": "lance", "load": "½", "damage": "4*"})
    table.play(GM, "brew.creature", {"name": 'The "Thing"', "armor": 15})
    table.play(
        GM, "brew.task", {"name": "Juggle", "trait": "valor", "target": "8", "time": "1 turn", "success": "does."}
    )
    table.play(GM, "brew.strength", {"name": "Deft", "tasks": ["juggle"], "bonus": 3}).give("Boar Spear; grants deft")
    assert (table.hero.build.gear[0].item.load, table.check("juggle").bonus) == (0.5, 2 + 3)
    assert table.values(table.summon('The "Thing"').id)["armor"] == 15


VALUES = st.sampled_from(
    ["0", "-1", "1e99", "true", '""', '"1d6"', '"valor / 0"', "[]", "[[]]", "{}", "[{}]", "1979-05-27"]
)


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.integers(0, PACK.count("\n") - 1), VALUES | st.text(max_size=12))
def test_any_change_to_a_line_gives_entries_or_a_refusal(number, value):
    lines = PACK.splitlines()
    lines[number] = f"{lines[number].partition(' = ')[0]} = {value}"
    try:
        assert len(read_brew("pack.toml", "\n".join(lines), Brew())) >= 3
    except Illegal as refusal:
        message = refusal.message
    else:
        return
    assert message.startswith("pack.toml")


def test_a_sheet_may_have_exponents_emoji_and_a_row_of_totals():
    brew = read_brew("gear.csv", "Name,Load\nKit \U0001f469\u200d\U0001f527,5E-01\nTotal,0.5\n", Brew())
    assert [item.load for item in brew.items.values()] == [0.5]
    assert brew.warnings == ["Row 3 looks like a total, and was passed over."]


@pytest.mark.parametrize(("language", "entries"), [("toml", 4), ("csv", 1)])
def test_the_examples_of_the_manual_load(language, entries):
    manual = (Path(__file__).parents[4] / "docs" / "knights-and-rifles-gm.md").read_text(encoding="utf-8")
    assert len(read_brew("example", manual.partition(f"```{language}\n")[2].partition("```")[0], Brew())) == entries


def test_an_override_reaches_the_gear_of_other_forms():
    table = Expedition()
    table.hero.forms, table.hero.true_form = [person(holds="melee/rapier")], person(holds="melee/rapier")
    brewed('[[weapon]]\nname = "Rapier"\ndamage = 9', table)
    assert [form.gear[0].item.damage for form in (*table.hero.forms, table.hero.true_form)] == [9, 9]

from pathlib import Path

import pytest

from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth.crews import SHIPPED, crew_from, parse_crew, read_crew, shipped
from tablewright.games.drowned_earth.profiles import Role, Template, Type, Weapon

FILE = """name = "Pair"
faction = "Ours"
[[models]]
name = "Åsa"
role = "leader"
ap = [3, 4]
speed = [4, 6]
wounds = 5
toughness = 4
marksmanship = 6
weapons = [{ name = "Bow", damage = [3, 4], range = [12, 18], pierce = 1, slow = [1, 2] }]
"""
CARD = {"name": "Hand", "ap": [2, 3], "speed": [4, 6], "wounds": 3, "toughness": 4, "points": 10}


def crew(*models, **more):
    leader = CARD | {"name": "Boss", "role": "leader"}
    return crew_from({"name": "Ours", "faction": "Ours", "models": [leader, *(CARD | m for m in models)], **more}, "It")


def test_the_four_crews_cost_100_and_use_everything():
    crews = [shipped(name) for name in SHIPPED[:4]]
    cards = [card for crew in crews for card in crew.models]
    weapons = [weapon for card in cards for weapon in card.weapons]
    assert [sum(card.points for card in crew.models) for crew in crews] == [100] * 4
    assert {card.role for card in cards} >= set(Role)
    assert {card.type for card in cards} == set(Type)
    assert {weapon.template for weapon in weapons} >= set(Template)
    assert any(card.stealth for card in cards)
    assert [name for name in Weapon.__struct_fields__ if not any(getattr(w, name) for w in weapons)] == ["tokens"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_in_any_usual_encoding(encoding):
    (card,) = parse_crew(FILE.replace("\n", "\r\n").encode(encoding)).models
    assert (card.name, card.weapons[0].properties) == ("Åsa", ["Pierce(1)", "Slow(1/2)"])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("wounds = 5", "wounds = ", "not TOML.*line 8"),
        ("wounds = 5", "wounds = 0", r">= 1.*models\[0\].wounds"),
        ("wounds = 5", "", r"missing required field `wounds`.*models\[0\]"),
        ("pierce", "peirce", r"unknown field `peirce`.*weapons\[0\]"),
        ("[12, 18]", "[18, 12]", r"model 1 \(Åsa\): Bow: its Pass range is longer"),
        ("marksmanship = 6", "", "needs Marksmanship for its Bow"),
        ('role = "leader"', "", "needs a Leader"),
        ("wounds = 5", 'wounds = 5\ntype = "cavalry"', "needs a rider and a mount"),
        ("wounds = 5", 'wounds = 5\nskills = ["Flying"]', "no skill called Flying"),
    ],
)
def test_a_broken_file_is_refused_with_place_and_cause(old, new, message):
    with pytest.raises(Illegal, match=message):
        parse_crew(FILE.replace(old, new))


def test_a_file_pasted_from_a_chat_or_saved_by_an_old_editor_reads_like_a_clean_one():
    pasted = "```toml\n" + FILE.replace("wounds = 5", 'wounds =\xa0"5"') + "\n```\n"
    assert parse_crew(pasted) == parse_crew(FILE.encode("cp1252")) == parse_crew(FILE)


def test_files_that_are_not_crews_are_refused(tmp_path):
    with pytest.raises(Illegal, match="not a text file"):
        parse_crew(b"\x89PNG\r\n\x1a\n\0")
    with pytest.raises(Illegal, match="at most 200,000 bytes"):
        parse_crew(b"#" * 300_000)
    with pytest.raises(Illegal, match="cannot be read"):
        read_crew(tmp_path / "absent.toml")


@pytest.mark.parametrize(
    ("models", "message"),
    [
        ([{"points": 91}], "costs 101 points, and the limit is 100"),
        ([{}, {}], "at most 1 of Hand"),
        ([{"version_of": "Boss"}], "Boss and Hand are versions of one model"),
        ([{"faction": "Theirs"}], "neither Ours nor neutral"),
        ([{"faction": "Wayfarers", "frequency": 2}] * 2, "100 points hires at most 1 Wayfarer"),
    ],
)
def test_crew_building_limits(models, message):
    with pytest.raises(Illegal, match=message):
        crew(*models)


def test_a_bigger_game_allows_more_wayfarers_and_beasts_are_free():
    hired, beast = {"faction": "Wayfarers", "frequency": 2}, {"name": "Cub", "faction": "Beasts", "type": "beast"}
    assert len(crew(hired, hired, *[beast | {"frequency": 4}] * 4, points=125).models) == 7


def test_the_crew_file_in_the_docs_is_legal():
    page = (Path(__file__).parents[3] / "docs" / "drowned-earth-crews.md").read_text(encoding="utf-8")
    assert parse_crew(page.split("```toml")[1].split("```")[0]).models[0].name == "Marrow"


def test_roles_and_sizes_may_be_typed_as_a_card_prints_them():
    (card,) = parse_crew(FILE.replace('"leader"', '"Leader"\nsize = "b"').replace("\n", "\r")).models
    assert (card.role, card.size) == (Role.LEADER, "B")

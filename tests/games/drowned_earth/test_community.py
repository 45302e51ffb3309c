"""The community's files, which are read from the user's own copy. The Drowned Earth rosters here are synthetic."""

import io
import json
import zipfile
from collections import Counter
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth import DrownedEarth, crews
from tablewright.games.drowned_earth.community import figures
from tablewright.games.drowned_earth.community.files import Unpacker
from tablewright.games.drowned_earth.community.importing import import_files
from tablewright.games.drowned_earth.community.rosters import read_roster
from tablewright.games.drowned_earth.profiles import Crew, Role
from tablewright.lab.conformance import CHECKS


@pytest.fixture(scope="module")
def files(samples):
    folder = samples / "battlescribe" / "drowned-earth"
    return [(path.name, path.read_bytes()) for path in sorted(folder.iterdir()) if path.suffix != ".md"]


@pytest.fixture(scope="module")
def collection(files):
    return import_files(files).collection


@pytest.fixture(scope="module")
def card(collection):
    return {one.profile.name: one.profile for one in collection.models}.__getitem__


def zipped(*members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members:
            archive.writestr(name, content)
    return data.getvalue()


def test_the_census(collection):
    assert (len(collection.models), len(collection.weapons), len({w.name for w in collection.weapons})) == (95, 92, 90)
    assert Counter(one.sort for one in collection.abilities) == {"skill": 67, "leader": 22, "card": 7}
    assert [one.name for one in collection.abilities if one.unenforced == "All of it"] == []
    assert Counter(faction for one in collection.models for faction in one.factions) == {
        "Artefacters": 39, "Bondsmen": 38, "Corsairs": 36, "Firm": 39, "Militia": 38, "Wayfarers": 31,
    }  # fmt: skip
    assert Counter(one.profile.faction for one in collection.models) == {
        "Artefacters": 15, "Bondsmen": 14, "Corsairs": 12, "Firm": 15, "Militia": 14, "Wayfarers": 9, "Beasts": 16,
    }  # fmt: skip
    assert sum(one.profile.type == "cavalry" for one in collection.models) == 5
    assert sum(one.swapped for one in collection.models) == 15


def test_the_dirt_is_treated_and_reported(collection, card):
    assert (card("Oviraptor").agility, card("Oviraptor").marksmanship) == (7, None)
    assert [(one.profile.name, one.missing) for one in collection.models if one.missing] == [
        ("Kalhana", ["marksmanship"])
    ]
    assert (card("Pathfinder").armour, card("Pathfinder").captain, card("Deck Hands").captain) == (
        0,
        "Slethssk",
        "Uxhi",
    )
    assert [card(name).frequency for name in ("Troodon - Alpha", "Yuttaraptor - Alpha", "Grunt")] == [1, 1, 2]
    assert (card("Kaneda Mounted").mount.ridden[0], card("Kaneda Mounted").mount.wounds) == (5, 8)
    assert (card("Forek Mounted").mount.toughness, card("Forek Mounted").version_of) == (0, "Forek")
    assert (card("Troodon - Artefacters").needs, card("Troodon - Artefacters").type) == ("Lyra", "beast")
    assert (card("Gersla").faction, card("Magnasor").points, card("Sinoraptor").size) == ("Bondsmen", 14, "C")
    subjects = {remark.subject.partition(",")[0] for remark in collection.report}
    assert {
        "Kalhana",
        "Gersla",
        "Kaneda Mounted",
        "Hakana",
        "Magnasor - Alpha",
        "Mantis",
        "Pathfinder",
        "Pyro",
        "Agility and Marksmanship",
    } <= subjects


@pytest.mark.parametrize(
    ("range", "special", "properties"),
    [
        ("8/9", "Smoke Deviate (3)\nTempalte (Lagere)\xa0", ["Template(Large)", "Deviate(3)", "Smoke"]),
        ("8/9", "Pierce (!), Flame (2)", ["Fire(2)", "Pierce(1)"]),
        ("-", "slow(2/3)  Rend (1)", ["Slow(2/3)", "Rend(1) (not enforced)"]),
        ("Auto-Hit", "-", ["Template(Teardrop)"]),
        ("4/4*", "Stun 1", ["Template(Teardrop)", "Stun(1)"]),
    ],
)
def test_properties_are_read_by_name(range, special, properties):
    assert figures.weapon("Gun", range, "2/3", special, print, print).properties == properties


SHAPES = {
    "reversed, with no extensions": lambda files: [(name[:3], data) for name, data in reversed(files)],
    "wrongly named": lambda files: [(f"{name}.rosz", data) for name, data in files],
    "each zipped": lambda files: [(f"{name}z", zipped((name, data))) for name, data in files],
    "a BOM and CRLF": lambda files: [(n, b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n")) for n, data in files],
    "UTF-16": lambda files: [(name, data.decode().encode("utf-16")) for name, data in files],
    "the repository": lambda files: [("main.zip", zipped(("r/README.md", "Hi"), *((f"r/{n}", d) for n, d in files)))],
}


@pytest.mark.parametrize("shape", SHAPES)
def test_the_content_decides(files, collection, shape):
    assert import_files(SHAPES[shape](files)).collection.models == collection.models


def test_one_catalogue_still_knows_who_is_neutral(files):
    found = import_files([pair for pair in files if pair[0].startswith(("Firm", "The"))]).collection
    assert Counter(one.profile.faction for one in found.models) == {"Firm": 15, "Wayfarers": 8, "Beasts": 16}


def test_half_a_set_or_a_cut_off_file_is_refused(files):
    system = files.index(next(pair for pair in files if pair[0].endswith("gst")))
    for given, words in (
        ([files[0]], "together with them"),
        ([files[system]], "Import the .cat files"),
        ([*files[:system], (files[system][0], files[system][1][:200_000])], "cut off"),
        ([("all.zip", zipped(*files)[:-100])], "cut-off zip"),
    ):
        with pytest.raises(Illegal, match=words):
            import_files(given)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b'<!DOCTYPE r [<!ENTITY a "aaaa">]><roster name="&a;"/>', "entities"),
        (b"<roster>" + b"<a>" * 100, "nested more than 60"),
        (zipped(("a.cat", b" " * 17_000_000)), "unpacks to more than"),
        (zipped(("a", zipped(("b", zipped(("c", zipped(("d", b"")))))))), "at most 3 deep"),
        (b" " * 8_000_001, "too large"),
        (b"<!DOCTYPE html><html>", "web page"),
        (b"", "empty"),
        (b'<gameSystem name="Chess" id="1"/>', "is for Chess"),
    ],
    ids=range(8),
)
def test_refusals(data, words):
    with pytest.raises(Illegal, match=words):
        import_files([("file", data)])


@pytest.mark.parametrize(
    ("name", "points", "limit", "forces", "selections"),
    [
        ("bs-2.01-small-battalion.ros", 625, 1000, 1, (1, 2, 11)),
        ("bs-2.02-small-battalion.ros", 625, 1000, 1, (1, 2, 11)),
        ("bs-2.03-warcry.rosz", 915, 0, 1, (0, 6, 19)),
        ("bs-2.03-not-zipped.rosz", 1315, 0, 2, (4, 13, 34)),
        ("nr-belakor.rosz", 1680, 2000, 3, (10, 16, 51)),
        ("nr-kruleboyz.ros", 1930, 0, 4, (11, 20, 52)),
        ("nr-kruleboyz.json", 1930, 0, 4, (11, 20, 52)),
    ],
)
def test_other_games_rosters_are_read_and_refused_by_name(samples, name, points, limit, forces, selections):
    data = (samples / "battlescribe" / "other-games" / name).read_bytes()
    for title in (name, "list.cat", "list"):
        roster = read_roster(Unpacker().read([(title, data)])[0].root)
        kinds = Counter(one.get("type") for one in roster.selections)
        assert (roster.points, roster.limit, len(roster.forces)) == (points, limit, forces)
        assert (kinds["unit"], kinds["model"], kinds["upgrade"]) == selections
        with pytest.raises(Illegal) as refusal:
            import_files([(title, data)])
        assert len(roster.system) > 5
        assert f"a roster for {roster.system}," in refusal.value.message


def pick(name, points=0, number=1, inner=(), **more):
    return {
        "name": name,
        "type": "model",
        "number": number,
        "costs": [{"name": "Points", "value": points}],
        "selections": list(inner),
        **more,
    }


def synthetic_roster(*selections):
    force = {"name": "Skirmish 125", "catalogueName": "Firm", "selections": list(selections)}
    return "list", json.dumps(
        {"roster": {"name": "Ours", "gameSystemName": "The Drowned Earth", "forces": [force]}}
    ).encode()


def test_a_synthetic_roster_becomes_a_crew(collection, card):
    thug, boss = (
        next(one for one in collection.models if one.profile.name == name) for name in ("Thug", "Kaneda Mounted")
    )
    extras = (
        pick("Mantis"),
        pick("Killer Instinct", type="upgrade"),
        pick("Sure Foot", 3, type="upgrade"),
        pick("Hat", type="upgrade"),
    )
    squad = pick("Squad", type="unit", inner=[pick("Renamed", 2 * thug.profile.points, 2, entryId=f"a::{thug.id}")])
    _, (crew,), report = import_files(
        [synthetic_roster(pick("Kaneda Mounted", boss.profile.points, inner=extras), squad)], collection
    )
    assert (crew.models, crew.points, crew.faction) == ([boss.profile, card("Thug"), card("Thug")], 125, "Firm")
    assert (crew.leader_ability, crew.cards, list(crews.faults(crew))) == ("Killer Instinct", ("Sure Foot",), [])
    assert [str(remark)[:24] for remark in report] == ["Hat: on Kaneda Mounted, "]


SYNTHETIC_2_01 = """<roster name="Old" gameSystemName="The Drowned Earth"><forces><force name="Skirmish 100"
catalogueName="Militia"><selections><selection name="Marrow" type="model" number="1"><profiles>
<profile><characteristics><characteristic name="AP" value="3[5]"/><characteristic name="Speed" value="4/6"/>
<characteristic name="Wound" value="4"/><characteristic name="Line of Sight Template" value="A"/>
</characteristics></profile>
<profile><characteristics><characteristic name="Closed Combat" value="6"/><characteristic name="Agility" value="5"/>
<characteristic name="Thougness" value="3"/></characteristics></profile>
<profile><characteristics><characteristic name="Weapon" value="Gaff"/><characteristic name="Dmg" value="2/3"/>
</characteristics></profile></profiles><rules><rule name="Savage"/><rule name="Whistle"/></rules>
<categories><category name="Leader"/></categories><costs><cost name=" Points" value="25.0"/></costs>
</selection></selections></force></forces></roster>"""


def test_a_roster_alone_gives_its_own_figures():
    _, (crew,), report = import_files([("old.ros", SYNTHETIC_2_01.encode())])
    (marrow,) = crew.models
    assert (marrow.ap, marrow.cc, marrow.toughness, marrow.points, marrow.weapons[0].damage) == (
        (3, 5),
        6,
        3,
        25,
        (2, 3),
    )
    assert "Whistle: Tablewright has no rule for it, so it is not enforced" in map(str, report)
    assert crews.parse_crew(crews.write_crew(crew)) == crew


def random_crew(collection, rng):
    faction = rng.choice(["Artefacters", "Bondsmen", "Corsairs", "Firm", "Militia", "Wayfarers"])
    cards = [one.profile for one in collection.models if faction in one.factions and not one.missing]
    cards = [c if c.faction in ("Wayfarers", "Beasts") else replace(c, faction=faction) for c in cards]
    crew = Crew(faction, faction, [rng.choice([card for card in cards if card.role is Role.LEADER])], 150)
    ideas = [{"leader_ability": one.name} for one in collection.abilities if one.sort == "leader"]
    ideas += [
        {"cards": tuple(one.name for one in rng.sample([a for a in collection.abilities if a.sort == "card"], 3))}
    ]
    rng.shuffle(ideas)
    for change in [*ideas, *[None] * 40]:
        bigger = replace(crew, **change or {"models": [*crew.models, rng.choice(cards)]})
        crew = crew if any(crews.faults(bigger)) else bigger
    return msgspec.to_builtins(crew)


def imported(collection, seed, companion=False):
    rng = Random(seed)
    setup = {"crews": {seat: random_crew(collection, rng) for seat in ("red", "blue")}}

    class Imported(DrownedEarth):
        def begin(self, start):
            start.setup, start.options.options.companion = setup, companion
            return super().begin(start)

    return Imported()


@pytest.mark.parametrize("seed", [1, 3])
@pytest.mark.parametrize("check", CHECKS)
def test_random_imported_crews_conform(collection, check, seed):
    CHECKS[check](imported(collection, f"{check}{seed}", companion=seed == 3), seed)


def test_a_roster_with_an_unreadable_figure_is_not_legal_until_it_is_entered(collection):
    _, (crew,), _ = import_files([synthetic_roster(pick("Kaneda"), pick("Kalhana"))], collection)
    assert list(crews.faults(crew)) == ["model 2 (Kalhana): it needs Marksmanship for its Antique LMG"]


def test_every_other_card_is_sound_and_names_models_that_exist(collection):
    cards = [one.profile for one in collection.models if not one.missing]
    assert [fault for card in cards for fault in crews.card_faults(card)] == []
    named = {name for card in cards for name in (card.captain, card.needs, card.version_of) if name}
    named |= {name for ability in collection.abilities for name in ability.leaders}
    assert named <= {card.name for card in cards}


def test_a_roster_with_no_game_or_no_count_says_so():
    for old, new, words in (
        ("The Drowned Earth", "", "does not say"),
        ('number="1"', 'number="n/a"', "Marrow is 'n/a'"),
    ):
        with pytest.raises(Illegal, match=words):
            import_files([("old.ros", SYNTHETIC_2_01.replace(old, new).encode())])


def test_a_mounted_leader_from_a_roster_alone_may_take_the_riders_ability():
    def profile(**figures):
        return {"characteristics": [{"name": name, "$text": text} for name, text in figures.items()]}

    card = [profile(AP="3[4]", Speed="4/6", Wounds="4", LoS="E"), profile(CC="6", Agility="6", Toughness="4")]
    inner = [pick("Steed", profiles=card), pick("Killer Instinct", type="upgrade")]
    saddled = [*card, profile(Wounds="4", Toughness="4", Armour="0")]
    boss = pick("Kaneda Mounted", 40, inner=inner, profiles=saddled, categories=[{"name": "Leader"}])
    _, (crew,), _ = import_files([synthetic_roster(boss)])
    assert (crew.models[0].rider.name, crew.leader_ability, list(crews.faults(crew))) == (
        "Kaneda",
        "Killer Instinct",
        [],
    )

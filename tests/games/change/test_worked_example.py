"""The book's running example and its seven printed sheets. Where it gives no dice or rows, ours fit what it says."""

from tablewright.engine.log import Kind
from tests.games.change.situations import add, change, sheet, table_of

CHILDREN, TALONS, HARPOONERS = "p1", "p2", "p1"


def rows(*cells):
    return {row: cell for row, cell in enumerate(cells, 1) if cell}


def test_the_children_of_the_wind_and_the_talons():
    born_with = rows("Flying++", "Lithe++", "Weaklings--")
    cowardly = born_with | {5: "Cowards--"}
    nests = {4: "Cliffside Nests+"}
    start = sheet(born_with, rows("Archers0", "Airships0", "Isolated-", "Cliffside Nests+", "", "Keen sight0"))
    talons = sheet(
        rows("Demon Overlords++", "Warlike++", "Quarrelsome--"),
        rows("Spirit trip0", "Grotesque-", "Cleavers0", "Torches0", "Climbers0"),
    )
    rolls = [(6,), (4, 1), (9,), (4,), (2,), (5, 5), (7,), (10,), (5,), (6,), (9,), (2,), (10,), (7,)]
    rolls += [(2, 3, 8, 3), (1, 4, 10, 1)]
    table = table_of(start, talons, dice=[face for roll in rolls for face in roll])
    assert table.sheet(CHILDREN) == start

    # The Children scout.
    table.play(CHILDREN, "challenge", level=2, traits=["Flying", "Airships", "Keen sight"])
    table.play(TALONS, "weigh_in", invoke=["Isolated"])
    assert table.bonuses == (3, 8)
    table.finish("Numerous")
    assert table.said("9 against 8")
    regular = rows("Archers+", "Airships-", "Isolated0", "Numerous+", "", "Keen sight-")
    assert table.sheet(CHILDREN) == sheet(born_with, regular, nests)

    # The Talons attack.
    exposed = ["Weaklings", "Airships", "Keen sight"]
    table.play(TALONS, "attack", target=CHILDREN, traits=["Demon Overlords", "Warlike"], invoke=exposed)
    table.roll()
    assert "14" in table.offer(CHILDREN, "defend").hint
    assert table.refusal(CHILDREN, "defend", traits=["Flying"]).rule == "recharge"
    assert table.refusal(CHILDREN, "defend", traits=["Airships"]).rule == "once"
    assert table.refusal(CHILDREN, "defend", traits=["Keen sight"]).rule == "once"
    table.play(CHILDREN, "defend", traits=["Isolated", "Archers", "Lithe", "Numerous"])
    assert table.bonuses == (5, 4)
    table.roll()
    assert table.said("14 against 8")
    table.name(TALONS, "Cowards")
    assert table.regular(TALONS)[2] == "Grotesque0"
    regular = rows("Archers0", "Airships0", "Isolated-", "Numerous0", "", "Keen sight0")
    assert table.sheet(CHILDREN) == sheet(cowardly, regular, nests)

    # The book prints Isolated at 0 although it was spent from 0, and builds on that.
    step = table.play(CHILDREN, "correct_trait", trait="Isolated", rank="0", reason="As printed.")
    (entry,) = step.entries
    assert (entry.kind, entry.rule) == (Kind.CORRECTION, "correction")
    assert "Isolated (0)" in entry.text()
    assert "As printed." in entry.text()
    assert table.sheet(CHILDREN) == sheet(cowardly, regular | {3: "Isolated0"}, nests)

    # The Children found an Arena.
    table.play(CHILDREN, "institution", name="Clouds of Arrows", traits=["Archers", "Airships", "Numerous"])
    table.play(CHILDREN, "found_arena", institution="Clouds of Arrows", verb="fight")
    table.finish("Rock bombardiers")
    assert table.institutions(CHILDREN) == {"Clouds of Arrows": 1}
    assert table.founders_bonus() == 5
    assert table.regular(CHILDREN)[7] == "Rock bombardiers+"

    # The Talons add three Segments.
    table.play(TALONS, "institution", name="The Nightmares", traits=["Spirit trip", "Grotesque", "Demon Overlords"])
    table.play(TALONS, "place", 6)
    assert table.institutions(TALONS) == {"The Nightmares": 3}
    assert table.regular(TALONS)[6] == "Demon Overlords+"
    parts = [add("offensively"), add("in dreams"), add("for torture")]
    table.play(TALONS, "propose", institution="The Nightmares", parts=parts)
    table.play(CHILDREN, "against")
    table.play(TALONS, "press", traits=["Cleavers", "Torches", "Climbers"])
    table.roll_first_die()
    table.play(CHILDREN, "weigh_in", founders_bonus=True)
    assert table.bonuses == (3, 6)
    table.finish("Dream Stalkers")
    assert table.said("13 against 11")
    assert table.founders_bonus() == 4
    assert [text for text, _ in table.sentence()] == ["fight", "offensively", "in dreams", "for torture"]
    assert table.sheet(TALONS) == sheet(
        rows("", "Warlike++", "Quarrelsome--"),
        rows("Spirit trip-", "Grotesque-", "Cleavers-", "Torches-", "Climbers-", "Dream Stalkers+"),
        {6: "Demon Overlords+"},
    )

    # The Children change one.
    missiles = "The Secluded Missiles"
    table.play(CHILDREN, "institution", name=missiles, traits=["Rock bombardiers", "Keen sight", "Isolated"])
    table.play(CHILDREN, "propose", institution=missiles, parts=[change("in dreams", "from the air")])
    table.play(TALONS, "against")
    table.play(CHILDREN, "press", traits=["Flying"])
    table.roll_first_die()
    table.play(TALONS, "weigh_in", invoke=["Cowards"])
    assert table.bonuses == (2, 8)
    table.finish("Cocky")
    assert table.said("11 against 10")
    held = [("fight", CHILDREN), ("offensively", TALONS), ("from the air", CHILDREN), ("for torture", TALONS)]
    assert table.sentence() == held
    assert table.founders_bonus() == 4
    regular = rows("Archers-", "Airships-", "Isolated-", "Numerous-", "", "Keen sight-", "Rock bombardiers0")
    assert table.sheet(CHILDREN) == sheet(cowardly, regular | {10: "Cocky+"}, nests)

    # The Talons can do nothing in the Arena.
    assert not table.moves(TALONS) & {"institution", "propose", "found_arena"}
    table.pass_turns(TALONS)

    # The Children purge their cowards.
    assert table.refusal(CHILDREN, "purge", target="Cowards", traits=["Flying"]).rule == "recharge"
    assert table.refusal(CHILDREN, "purge", target="Cowards", invoke=["Cowards"]).rule == "recharge"
    table.play(CHILDREN, "purge", target="Cowards", traits=["Lithe", "Rock bombardiers", "Cocky"], arena=missiles)
    assert table.bonuses == (7, 12)
    table.roll()
    table.play(CHILDREN, "place", 10)
    table.finish("Wingpower", "Expanding", "Despotism", "Crafters", "Blood Feud")
    assert table.said("14 against 12")
    assert table.sheet(CHILDREN) == sheet(
        born_with,
        rows("Archers-", "Wingpower0", "Expanding0", "Numerous-", "", "Keen sight-", "Rock bombardiers-", "Despotism-")
        | {10: "Cocky0"},
        rows("Crafters-", "Airships-", "Isolated-", "Cliffside Nests0") | {10: "Blood Feud-"},
    )
    assert table.rolls == rolls
    assert "propose" in table.moves(TALONS)


def test_the_harpooners_get_from_their_first_sheet_to_their_second():
    rolls = [(8,), (5, 5), (6,), (6, 6), (10,), (4, 7, 9, 10), (5,), (1, 2, 7, 9), (2, 6, 8, 6)]
    start = sheet(rows("Ironclads++", "Seahardy++", "Reckless--"), rows("Whale hunters+", "Well known0", "Supplies-"))
    table = table_of(start, dice=[face for roll in rolls for face in roll])
    assert table.sheet(HARPOONERS) == start

    table.play(HARPOONERS, "challenge", level=2, traits=["Whale hunters", "Well known"])
    table.finish("Skin Merchants")
    table.play(HARPOONERS, "challenge", level=2, traits=["Whale hunters"])
    table.finish("Ghost Ships")
    table.play(HARPOONERS, "challenge", level=4, traits=["Skin Merchants"])
    table.finish("Whale Skins", "Deep dwarf skins", "Cash to spare", "Scattered")
    table.play(HARPOONERS, "purge", target="Reckless", traits=["Ironclads", "Seahardy"], invoke=["Reckless"])
    table.finish("Sea Scribes", "Memories", "Bloody rituals", "Penny pinchers", "Forgotten", "Weary", "Strict")

    assert all(table.said(score) for score in ("10 against 7", "7 against 7", "11 against 18", "7 against 13"))
    assert table.rolls == rolls
    assert table.sheet(HARPOONERS) == sheet(
        rows("Ironclads++", "Seahardy++", "Reckless--", "", "Skin Merchants++", "Ghost Ships--"),
        rows("Sea Scribes0", "Memories0", "Supplies-", "Whale Skins-")
        | {7: "Bloody rituals0", 9: "Penny pinchers0", 10: "Scattered-"},
        rows("Whale hunters-", "Forgotten-") | {6: "Weary-", 7: "Deep dwarf skins-", 8: "Strict-", 9: "Cash to spare-"},
    )

"""The sheets of 10 Million A.D., for print."""

from tablewright.games.ten_million_ad import characters, damage
from tablewright.games.ten_million_ad.state import Character, War, signed
from tablewright.games.ten_million_ad.vocabulary import Effect, Line, Stat
from tablewright.web.kit import Section, Sheet

_WEAPONS = ("Weapon", "Damage", "Range", "Tags")
_STORES = ("EP", "Hold", "Medi-kits")


def _damage(pc: Character | None) -> Section:
    counts = {line: pc.count(Effect.SCRATCH) if pc else 1 for line in Line if line == "scratch"}
    boxes = [
        (f"{line.label} ({damage.LINE_EFFECTS[line]})", bool(pc and pc.marked.count(line) > n))
        for line in Line
        for n in range(counts.get(line, 1))
    ]
    return Section("Damage", boxes=boxes)


def character(war: War, pc: Character) -> Sheet:
    origin = [("Species", war.species[pc.species].name), ("People", war.peoples[pc.people].name)]
    stores = zip(_STORES, map(str, (pc.ep, pc.hold, pc.kits)), strict=True)
    arms = [damage.wielded(pc, number) for number in range(1, len(pc.weapons) + 1)]
    weapons = [(arm.name, str(damage.usual_harm(arm)), arm.range, ", ".join(arm.tags) or "–") for arm in arms]
    trust = [(other.name, signed(pc.trust[other.seat].rating)) for other in war.members if other.seat in pc.trust]
    sections = [
        Section("", entries=[*origin, ("Look", " ".join([pc.look, *pc.altered]))]),
        Section("Stats", figures=[*((stat.label, signed(pc.stat(stat))) for stat in Stat), *stores]),
        _damage(pc),
        Section("Traits", entries=[(trait.name, characters.describe(trait)) for trait in pc.traits]),
        Section(
            "Arms and gear", table=[_WEAPONS, *weapons], entries=[("Gear", ", ".join(["Armour"] * pc.armour + pc.gear))]
        ),
        Section("Trust", figures=trust, entries=[("Notes", "\n" * 3)]),
    ]
    return Sheet("Lieutenant" if pc.lieutenant else "Corporal", pc.name, sections)


def standing(war: War, pc: Character) -> Section:
    """Where a story leaves them."""
    lists = {
        "Traits": [trait.name for trait in pc.traits],
        "Arms": [weapon.name for weapon in pc.weapons],
        "Hurt": [line.label for line in pc.marked],
        "Trust": [f"{it.name} {signed(pc.trust[it.seat].rating)}" for it in war.members if it.seat in pc.trust],
    }
    return Section(
        pc.name,
        figures=[(stat.label, signed(pc.stat(stat))) for stat in Stat],
        entries=[(title, ", ".join(words)) for title, words in lists.items() if words],
    )


def blank() -> Sheet:
    sections = [
        Section("", entries=[("Species", ""), ("People", ""), ("Look", "")]),
        Section("Stats", figures=[(name, "") for name in (*(stat.label for stat in Stat), *_STORES)]),
        _damage(None),
        Section("Traits", entries=[("", "\n" * 3)]),
        Section("Arms and gear", table=[_WEAPONS, *[("",) * len(_WEAPONS)] * 3], entries=[("Gear", "")]),
        Section("Trust", table=[("Comrade", "Trust", "Why"), *[("", "", "")] * 4]),
    ]
    return Sheet("Character", "", sections)

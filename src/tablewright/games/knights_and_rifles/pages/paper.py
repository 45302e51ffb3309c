"""Character sheets to print."""

from tablewright.games.knights_and_rifles.characters.sheets import sheet_of, stamina
from tablewright.games.knights_and_rifles.pages import portraits
from tablewright.games.knights_and_rifles.state import TRAITS, Campaign, Character, Condition
from tablewright.web.kit import Section, Sheet

_WEAPON_COLUMNS = ("Weapon", "Notes", "Precision", "Impact", "Damage")
_BOXED = (
    *(Condition.WEAKENED, Condition.STUNNED, Condition.UNCONSCIOUS, Condition.COMATOSE, Condition.RESTRAINED),
    *(Condition.PRONE, Condition.COWERING, Condition.RUNNING),
)
_FIGURES = {
    "Traits": TRAITS,
    "Defence": (*portraits.GROUPS["Defence"], *portraits.GROUPS["Against powers"]),
    "Bearing": portraits.GROUPS["Bearing"],
}
_THRESHOLDS = ("stamina", *portraits.GROUPS["Thresholds"])


def filled(state: Campaign, who: Character) -> Sheet:
    sheet = sheet_of(state, who)
    arms = [
        (arm.name, portraits.arm_notes(who, arm), *(str(arm.facts[name]) for name in ("precision", "impact", "damage")))
        for arm in sheet.arms.values()
    ]
    now = [("Stamina left", str(stamina(state, who))), ("Determination", str(who.determination))]
    sections = [
        Section(title, figures=[(portraits.title(key), str(sheet.values[key])) for key in keys])
        for title, keys in _FIGURES.items()
    ]
    figures = [(portraits.title(key), str(sheet.values[key])) for key in _THRESHOLDS] + now
    sections.append(Section("Damage", figures=figures, boxes=[(it.title(), it in who.conditions) for it in _BOXED]))
    sections += [Section("Weapons", table=[_WEAPON_COLUMNS, *arms])] if arms else []
    for kind in ("strength", "restriction"):
        if held := [(each.name, each.quality.text) for each in sheet.holdings if each.quality.kind == kind]:
            sections.append(Section(f"{kind.title()}s", entries=held))
    lists = {
        "Tasks": [f"{name} {bonus:+}" for _, name, bonus in portraits.task_totals(state, who)],
        "Gear": [each.name + (f" ×{each.count}" if each.count > 1 else "") for each in who.build.gear],
        "Currency": [portraits.currency(state, who)] * bool(who.purse),
        "Languages": who.languages,
        "Who they are": [" ".join(who.about.split())] * bool(who.about),
    }
    sections.append(Section("The rest", entries=[(title, ", ".join(words)) for title, words in lists.items() if words]))
    return Sheet("Character", who.name, sections)


def standing(state: Campaign, who: Character) -> Section:
    """Where a story leaves them."""
    sheet = sheet_of(state, who)
    lists = {
        "Now": ["Dead"] if who.dead else [condition.title() for condition in who.conditions],
        "Strengths": [each.name for each in sheet.holdings if each.quality.kind == "strength"],
        "Restrictions": [each.name for each in sheet.holdings if each.quality.kind == "restriction"],
        "Gear": [each.name for each in who.build.gear],
    }
    return Section(
        who.name,
        figures=[(portraits.title(key), str(sheet.values[key])) for key in TRAITS],
        entries=[(title, ", ".join(words)) for title, words in lists.items() if words],
    )


def blank() -> Sheet:
    sections = [Section("Who they are", entries=[("Name", ""), ("Home and languages", "")])]
    sections += [
        Section(title, figures=[(portraits.title(key), "") for key in keys]) for title, keys in _FIGURES.items()
    ]
    now = [("Stamina left", ""), ("Determination", "")]
    figures = [(portraits.title(key), "") for key in _THRESHOLDS] + now
    sections.append(Section("Damage", figures=figures, boxes=[(each.title(), False) for each in _BOXED]))
    sections.append(Section("Weapons", table=[_WEAPON_COLUMNS, *[("",) * len(_WEAPON_COLUMNS)] * 3]))
    sections.append(Section("Picks and gear", entries=[("Strengths", "\n"), ("Restrictions", "\n"), ("Gear", "\n\n")]))
    return Sheet("Character", "", sections)

"""The four rolls that `tablewright odds` can be asked about."""

from collections.abc import Mapping

from tablewright.engine.odds import Odds, OddsRoll
from tablewright.engine.questions import Form, Number
from tablewright.games.drowned_earth.exchanges import Side, exchange
from tablewright.games.drowned_earth.rolls import Luck, chances, clamp, condition, save_number

Figures = Mapping[str, int]

# Least, most, whether it must be given, and what it means.
_PARAMETERS = {
    "attribute": (1, 9, True, "The attribute tested"),
    "marksmanship": (1, 9, True, "The shooter's Marksmanship"),
    "cc": (1, 9, True, "Close Combat"),
    "modifier": (-9, 9, False, "All modifiers not listed here"),
    "narrative_feats": (0, 1, False, "1 if matching successful dice are a Feat"),
    "reroll_fail": (0, 1, False, "1 to re-roll the Attribute Die of a Fail"),
    "long_range": (0, 1, False, "1 if its target is beyond Pass range"),
    "spray": (0, 1, False, "1 if the weapon has Spray"),
    "damage": (0, 9, True, "Standard Damage"),
    "superior_damage": (0, 9, True, "Superior Damage"),
    "pierce": (0, 9, False, "The weapon's Pierce"),
    "sunder": (0, 9, False, "The weapon's Sunder"),
    "natural": (0, 1, False, "1 if the weapon is Natural"),
    "soft_cover": (0, 1, False, "1 if in Soft Cover"),
    "hard_cover": (0, 1, False, "1 if in Hard Cover"),
    "toughness": (0, 9, True, "Toughness"),
    "armour": (0, 9, False, "Armour"),
    "wounds": (1, 9, True, "Wounds left"),
    "dodge": (0, 9, False, "The target's Agility after modifiers, or 0 for no Dodge"),
    "charge": (0, 1, False, "1 if A has the Charge bonus"),
}
_BLOW = ("modifier", "damage", "superior_damage", "pierce", "sunder", "toughness", "armour", "wounds")
_SHOT = ("marksmanship", *_BLOW, "long_range", "spray", "soft_cover", "hard_cover")


def _fields(*names: str, prefixes: tuple[str, ...] = ("",)) -> dict[str, Number]:
    fields = {}
    for prefix in prefixes:
        for name in names:
            least, most, required, hint = _PARAMETERS[name]
            fields[prefix + name] = Number(prefix + name, least, most, default=None if required else 0, hint=hint)
    return fields


def _pair(figures: Figures) -> tuple[Figures, Figures]:
    a, b = ({name[2:]: n for name, n in figures.items() if name.startswith(prefix)} for prefix in ("a_", "b_"))
    return a, b


def _save(by: Figures, at: Figures) -> int:
    return save_number(at["toughness"], at["armour"], at.get("hard_cover", 0), by["pierce"], by["sunder"])


def _shooter(by: Figures, at: Figures) -> Side:
    spray = by["spray"] and not by["long_range"]
    target = clamp(by["marksmanship"] + by["modifier"] - at["soft_cover"] - at["hard_cover"] + spray)
    return Side(target, (by["damage"], by["superior_damage"]), _save(by, at), bool(by["long_range"]))


def _fighter(by: Figures, at: Figures, charge: int) -> Side:
    target, stumble = clamp(by["cc"] + by["modifier"] + charge), save_number(by["toughness"], by["armour"])
    return Side(target, (by["damage"], by["superior_damage"]), _save(by, at), False, stumble, bool(by["natural"]))


def _both(odds: Odds[tuple[int, int]], a: Figures, b: Figures) -> Odds[str]:
    return odds.map(lambda lost: f"a_{condition(lost[0], a['wounds'])}_b_{condition(lost[1], b['wounds'])}")


def _test(attribute: int, modifier: int, narrative_feats: int, reroll_fail: int) -> Odds[str]:
    odds = chances(clamp(attribute + modifier), bool(narrative_feats), Luck(attribute=bool(reroll_fail)))
    return odds.map(lambda rolled: rolled.result.value)


def _shot(**figures: int) -> Odds[str]:
    stumble = save_number(figures["toughness"], figures["armour"])
    dodge = Side(figures["dodge"], stumble=stumble) if figures["dodge"] else None
    return exchange(_shooter(figures, figures), dodge).map(lambda lost: condition(lost[1], figures["wounds"]))


def _firefight(**figures: int) -> Odds[str]:
    a, b = _pair(figures)
    return _both(exchange(_shooter(a, b), _shooter(b, a)), a, b)


def _close_combat(charge: int, **figures: int) -> Odds[str]:
    a, b = _pair(figures)
    return _both(exchange(_fighter(a, b, charge), _fighter(b, a, 0)), a, b)


ODDS = {
    "test": OddsRoll(
        "One attribute test", Form("test", _fields("attribute", "modifier", "narrative_feats", "reroll_fail"), _test)
    ),
    "shot": OddsRoll("One shot, unopposed or against a Dodge", Form("shot", _fields(*_SHOT, "dodge"), _shot)),
    "firefight": OddsRoll(
        "Two models shoot each other", Form("firefight", _fields(*_SHOT, prefixes=("a_", "b_")), _firefight)
    ),
    "close_combat": OddsRoll(
        "Two models fight",
        Form(
            "close_combat", _fields("charge") | _fields("cc", *_BLOW, "natural", prefixes=("a_", "b_")), _close_combat
        ),
    ),
}

"""Derived values and ways to attack, each with its working."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from operator import attrgetter
from typing import TypeAlias

from msgspec import Struct

from tablewright.engine.log import Term, total
from tablewright.games.knights_and_rifles.catalogue.formulas import formula
from tablewright.games.knights_and_rifles.catalogue.items import Ammo, Feature, Weapon
from tablewright.games.knights_and_rifles.catalogue.keywords import Keywords
from tablewright.games.knights_and_rifles.catalogue.rows import RowKind
from tablewright.games.knights_and_rifles.catalogue.shelves import AMMUNITION, ANCESTRIES, ITEMS, WEAPONS
from tablewright.games.knights_and_rifles.characters.kits import Kit, keyword_facts
from tablewright.games.knights_and_rifles.characters.qualities import (
    Value,
)
from tablewright.games.knights_and_rifles.state import (
    Build,
    Held,
    Options,
    Place,
)
from tablewright.games.knights_and_rifles.tasks.records import BEHIND, Amount

UNARMED = "unarmed"
_BARE_BAYONET = "melee/knife-3rd"
_SLOW_RELOADS = (Ammo.BULLET, Ammo.SHOT, Ammo.MAGAZINE, Ammo.BATTERY_PACK)
# What the formulas below read of a character's strengths and restrictions.
CONSULTED = frozenset(("has.status", "has.crippled_arm"))
FROM_QUALITIES = ("has.", "can.", "immune.")
_NO_KEYWORDS = Keywords()
_value = attrgetter("value")
_Terms: TypeAlias = tuple[Term, ...]


@lru_cache(512)
def family(key: str) -> str:
    """`melee/knife-3rd` gives `knife`: what a Weapon Master masters."""
    return re.sub(r"-\d+(st|nd|rd|th)$", "", key.partition("/")[2])


class Arm(Struct):
    """A way to attack, with its finished figures. `reach` ends just short of its second distance.

    `reload` is None where it cannot be done in a fight. `facts` are what formulas know as `weapon.…`.
    """

    id: str
    name: str
    has: Keywords
    terms: dict[str, list[Term]]
    facts: dict[str, int]
    behind: str = "valor"
    ranged: bool = False
    ready: bool = True
    reach: tuple[int, int] = (0, 3)
    shots: int = 0
    reload: int | None = None
    item: Weapon | None = None
    slams: bool = False


class Scope(dict[str, int]):
    """What the formulas of a strength or restriction may read."""

    __slots__ = ("known", "weapon")

    def __init__(self, known: dict[str, int], held: Held, weapon: dict[str, int] | None = None) -> None:
        self.known, self.weapon, self["level"] = known, weapon or {}, held.levels

    def __missing__(self, name: str) -> int:
        return self.weapon[name[7:]] if name.startswith("weapon.") else fact(self.known, name)

    def value(self, amount: Amount) -> int:
        return amount if isinstance(amount, int) else formula(amount)(self)


def fact(values: dict[str, int], name: str) -> int:
    return values.get(name, 0) if name.startswith(FROM_QUALITIES) else values[name]


@cache
def _titles(trait: str) -> tuple[str, str]:
    name = trait.replace("_", " ").title()
    return name, f"for {name}"


class Figures:
    """It adds the derived values to those that it is given. The build holds only the qualities that change any."""

    def __init__(self, build: Build, options: Options, kit: Kit, values: dict[str, int]) -> None:
        self.build, self.options, self.kit, self.values = build, options, kit, values
        self.terms: dict[str, list[Term]] = {}
        self.behind = dict(BEHIND)
        self._changes: dict[str, list[tuple[Held, Value]]] = {}
        for held in build.qualities:
            for change in held.quality.values:
                self._changes.setdefault(change.of, []).append((held, change))
        self._derive()
        self.arms = {arm.id: arm for arm in self._arms()}
        self.ready = [arm for arm in self.arms.values() if arm.ready]
        values["armed"] = int(any(not arm.ranged and not arm.slams for arm in self.ready))

    def _applying(self, name: str, weapon: dict[str, int] | None = None) -> Iterator[tuple[Held, Value, Scope]]:
        for held, change in self._changes.get(name, ()):
            scope = Scope(self.values, held, weapon)
            if not change.when or scope.value(change.when):
                yield held, change, scope

    def _best(self, name: str, usual: str, weapon: dict[str, int] | None = None) -> str:
        """The trait in a formula: the usual one, or a better one that a strength allows."""
        if name not in self._changes:
            return usual
        allowed = [change.use for _, change, _ in self._applying(name, weapon) if change.use]
        return max([usual, *allowed], key=self.values.__getitem__)

    def _term(self, trait: str, times: int = 1) -> Term:
        return Term(self.values[trait] * times, _titles(trait)[times > 1])

    def _set(self, name: str, *base: Term, after: tuple[Term, ...] = (), least: int = -999) -> int:
        """Work a value out. Give it without `after` and the changes that stand apart."""
        build = self.build
        if name in build.printed:
            base, after = (Term(build.printed[name], "as printed"),), ()
        if name in build.adjusted:
            base += (Term(build.adjusted[name], "adjusted"),)
        terms, whole, outer = [], 0, total(after) if after else 0
        if name in self._changes:
            base, after, outer = self._changed(name, [*base], [*after])
        for term in base + after:
            if term.value:
                terms.append(term)
                whole += term.value
        self.terms[name], self.values[name] = terms, whole if whole > least else least
        return whole - outer

    def _changed(self, name: str, terms: list[Term], apart: list[Term]) -> tuple[_Terms, _Terms, int]:
        """The terms as strengths and restrictions leave them, and how much of their sum stands apart."""
        last = []
        for held, change, scope in self._applying(name):
            (apart if change.apart else terms).append(Term(scope.value(change.add), held.quality.name))
            last += [(held, change, scope)] if change.doubles or change.becomes else []
        outer = total(apart)
        for held, change, scope in last and sorted(last, key=lambda each: bool(each[1].becomes)):
            scope["value"] = so_far = total(terms + apart)
            new = scope.value(change.becomes) if change.becomes else so_far << min(held.levels, 20)
            apart.append(Term(new - so_far, held.quality.name))
            outer += new - so_far if change.apart else 0
        return tuple(terms), tuple(apart), outer

    def _derive(self) -> None:
        values, term, put, seven = self.values, self._term, self._set, Term(7, "")
        ancestry, bulky = (
            ANCESTRIES[self.build.ancestry],
            self.kit.suit is not None and Feature.ADDS_ONE_SIZE in self.kit.suit.features,
        )
        put("size", Term(ancestry.size, ancestry.name), Term(bulky, "armour"))
        put("wrestling_size", term("size"))
        status = Term(values.get("has.status", 0) * self.options.landed_status, "Status")
        put("wealth", Term(3, ""), status, Term(-self.build.traded, "traded for picks"), least=0)
        put("languages", Term(1, ""), term("spirit"))
        put("max_lift", Term(3, ""), term("valor"))
        put("max_load", Term(6, ""), term("valor"))
        put("own_load", Term(6 if values["load"] >= 5 else 5, ""))
        burden = (values["load"] > values["valor"]) + (values["load"] > max(values["valor"], values["max_lift"]))
        values["burden"] = burden = burden if self.options.encumbrance else 0
        values["medium"], values["heavy"] = burden == 1, burden == 2
        values["overloaded"] = self.options.encumbrance and values["load"] > values["max_load"]
        load = Term(-burden, "load")
        put("move", Term(4, ""), term("valor"), term("size"), after=(load,), least=0)
        put("flight", least=0)
        put("sprint", term("move", 2))
        self._derive_defences(load)
        second = self._best("serious_wound", "valor")
        put("serious_wound", Term(4, ""), term("size"), term("valor"), term(second))
        put("serious_trauma", Term(4, ""), term("spirit", 2))
        for kind in ("wound", "trauma"):
            put(f"critical_{kind}", Term(4, ""), term(f"serious_{kind}"))
        put("stamina", Term(5, ""), term("valor", 2), term("spirit", 2), least=1)
        for name in ("impression", "presence"):
            self.behind[name] = self._best(name, "wits")
        put("impression", term(self.behind["impression"]), Term(self.kit.grades.get("clothing", 0), "clothing"))
        put("presence", term(self.behind["presence"]), Term(values["valor"] >= 4, "for Valor"))
        put("natural_resistance")
        worn = self.kit.suit.resistance if self.kit.suit is not None else 0
        resistance = Term(max(worn, values["natural_resistance"]), "Resistance")
        put("armor", seven, term("valor"), term("size"), resistance, Term(ancestry.armor, ancestry.name))
        values["bare_armor"] = values["armor"] - resistance.value + values["natural_resistance"]
        values["head_armor"] = self.build.printed.get("head_armor", values["armor"] + self._helmet(resistance.value))
        for name in ("blast_impact", "explosion_step", "bubble_armor"):
            put(name)

    def _helmet(self, body: int) -> int:
        """What the head has more than the body. A suit comes with its own helmet."""
        if self.kit.own_helmet is not None:
            return max(self.kit.own_helmet.resistance, self.values["natural_resistance"]) - body
        hard = self.kit.suit is not None and Feature.HARD_HELMET in self.kit.suit.features
        return max(0, 4 - body) if hard else 0

    def _derive_defences(self, load: Term) -> None:
        term, put, seven = self._term, self._set, Term(7, "")
        weapons = [(each, item) for each in self.kit.hands if isinstance(item := each.item, Weapon)]
        deflection = [Term(self._figure(item, "deflection", True), each.name) for each, item in weapons]
        mastered = [
            Term(scope.value(change.add), held.quality.name)
            for each, item in weapons
            for held, change, scope in self._applying("deflection", self._weapon_facts(item))
            if held.focus == family(each.key)
        ]
        put("parry", seven, term("valor"), *deflection, *mastered[:1])
        shield = Term(max((item.deflection for _, item in weapons if item.has.shield), default=0), "shield")
        defense = put("defense", seven, term("valor"), term("size", -1), after=(shield, load))
        wits = (seven, term("wits"), term("size", -1)) if self.values["wits"] else (Term(5, "for Wits 0"),)
        caution = put("caution", *wits)
        resolve = put("resolve", seven, term("spirit"))
        put("weave", Term(defense, "Defense"), term("ward"), Term(self.kit.grades.get("charm", 0), "charm"))
        put("shadow", Term(caution, "Caution"), term("ward"))
        put("sentry", Term(resolve, "Resolve"), term("ward"))

    def _figure(self, item: Weapon, name: str, wielded: bool) -> int:
        both_hands = wielded and len(self.kit.hands) == 1 and self.values.get("has.crippled_arm", 0) == 0
        return int(getattr(item, name)) + (item.two_hands_bonus if both_hands and name in item.two_hands else 0)

    def _weapon_facts(self, item: Weapon | None, has: Keywords | None = None, ranged: bool = False) -> dict[str, int]:
        has = item.has if item is not None else has or _NO_KEYWORDS
        ranged = item.ranged if item is not None else ranged
        key, ammunition = (item.like or item.id, item.ammunition) if item is not None else ("", None)
        return keyword_facts(has) | {
            "ranged": ranged,
            "melee": not ranged,
            "unarmed": False,
            "muscle": item.adds_valor if item is not None else not ranged,
            "bow": ammunition is Ammo.ARROW,
            "energy": has.energy or ammunition is Ammo.BATTERY_PACK,
            "quick_loading": ammunition in _SLOW_RELOADS,
            "ammo": item.ammo if item is not None else 0,
            "rocket": "rocket" in key or bool(has.missile) or ammunition is Ammo.MISSILE,
            "harpoon": "harpoon" in key,
            "pickaxe": "pick" in key,
            "short_spear": "short-spear" in key,
            "tripod": item is not None and Feature.INCLUDES_TRIPOD in item.features,
            "explosion_only": item is not None and Feature.EXPLOSION_ONLY in item.features,
            "a_shield": item is not None and item.kind is RowKind.SHIELD,
        }

    def _holds_a_long_gun(self) -> bool:
        held = (each.item for each in self.kit.hands)
        return any(isinstance(it, Weapon) and it.ranged and it.has.two_handed and not it.adds_valor for it in held)

    def _arms(self) -> Iterator[Arm]:
        for each in (*self.kit.hands, *self.kit.stowed):
            if isinstance(item := each.item, Weapon):
                wielded = each.place is Place.WIELDED
                if Feature.MOUNTS_ON_A_GUN in item.features:
                    item, wielded = (item, True) if self._holds_a_long_gun() else (WEAPONS[_BARE_BAYONET], wielded)
                facts = self._weapon_facts(item)
                own = {name: self._figure(item, name, wielded) for name in ("accuracy", "impact", "damage")}
                reach = (0, item.range_for(self.values["valor"]) + 1) if item.ranged else item.reach
                arm = Arm(each.id, each.name, item.has, {}, facts, "", item.ranged, wielded, reach, item=item)
                arm.shots, arm.reload = item.ammo * each.count * (item.ammunition is not Ammo.POWER), _reload(item)
                yield self._finished(arm, own, family(each.key))
        for index, attack in enumerate(self.build.attacks):
            facts = self._weapon_facts(None, attack.has, attack.ranged)
            reach = (0, attack.range + attack.ranged)
            arm = Arm(f"a{index}", attack.name, attack.has, {}, facts, "", attack.ranged, True, reach)
            if isinstance(like := ITEMS.get(attack.like), Weapon):
                arm.item, arm.has, arm.facts = like, like.has, self._weapon_facts(like)
                arm.shots, arm.reload = like.ammo, _reload(like)
            yield self._finished(arm, {name: getattr(attack, name) for name in ("precision", "impact", "damage")}, "")
        if not self.build.thing:
            facts = self._weapon_facts(None) | {"unarmed": True, "light": True}
            yield self._finished(Arm(UNARMED, "Unarmed", _NO_KEYWORDS, {}, facts, slams=True), {}, "")

    def _finished(self, arm: Arm, own: dict[str, int], kind: str) -> Arm:
        facts, printed = arm.facts, "precision" in own
        for name in ("precision", "impact", "damage"):
            trait = self._best(name, "valor", facts)
            terms = [self._term(trait)] if not printed and (name == "precision" or facts["muscle"]) else []
            terms.append(Term(own.get(name, own.get("accuracy", 0) if name == "precision" else 0), arm.name))
            if arm.slams and name == "impact" and "impact" in self.build.printed:
                terms = [Term(self.build.printed["impact"], "as printed")]
            for held, change, scope in self._applying(name, facts) if name in self._changes else ():
                if not printed and _concerns(held, arm, kind):
                    terms.append(Term(scope.value(change.add), held.quality.name))
            arm.terms[name], facts[name] = list(filter(_value, terms)), total(terms)
            arm.behind = trait if name == "precision" else arm.behind
        if facts["auto"] == 1 and any(self._applying("auto", facts)):
            facts["auto"], facts["auto_modifier"] = 2, -1
        if arm.reload and any(self._applying("reload", facts)):
            arm.reload = 0
        if not arm.ranged and self.options.long_reach and arm.reach[1] == 3:
            arm.reach = (0, 4)
        return arm


def _concerns(held: Held, arm: Arm, kind: str) -> bool:
    """Whether a strength with a focus is about this weapon."""
    if held.quality.focus == "task":
        return not arm.slams and held.focus == ("ranged-attack" if arm.ranged else "melee-attack")
    return held.quality.focus != "weapon" or held.focus == kind


def _reload(item: Weapon) -> int | None:
    if item.has.reload is not None or item.ammunition is None:
        return item.has.reload
    return _usual_reload(item.ammunition)


@cache
def _usual_reload(ammunition: Ammo) -> int | None:
    return next((row.reload for row in AMMUNITION.rows if row.name.lower() == ammunition), None)

"""Derived values, each with its working. A sheet is a pure function of a build and the table's options."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import msgspec
from msgspec import Struct

from tablewright.engine.log import Term, total
from tablewright.games.knights_and_rifles.catalogue.formulas import formula
from tablewright.games.knights_and_rifles.catalogue.items import Ammo, Armour, Feature, Gear, Use, Weapon
from tablewright.games.knights_and_rifles.catalogue.keywords import Keywords, read_keywords
from tablewright.games.knights_and_rifles.catalogue.measures import stacked
from tablewright.games.knights_and_rifles.catalogue.periods import Era
from tablewright.games.knights_and_rifles.catalogue.rows import RowKind
from tablewright.games.knights_and_rifles.catalogue.shelves import AMMUNITION, ANCESTRIES, ITEMS, WEAPONS
from tablewright.games.knights_and_rifles.characters.qualities import (
    EVERY_TASK,
    FOCUS_TASK,
    Bonus,
    Shift,
    Trigger,
    Value,
)
from tablewright.games.knights_and_rifles.state import (
    TRAITS,
    Build,
    Campaign,
    Carried,
    Character,
    Held,
    Options,
    Place,
    Source,
)
from tablewright.games.knights_and_rifles.tasks.records import Amount, Task

UNARMED = "unarmed"
ALL_FOCI = "all"
_MOST_KEPT = 800
_BARE_BAYONET = "melee/knife-3rd"
_OF_HULLS = ("spaced", "dynamic", "reactive")
_SLOW_RELOADS = (Ammo.BULLET, Ammo.SHOT, Ammo.MAGAZINE, Ammo.BATTERY_PACK)
_VISION = {
    Feature.EXTRA_SENSITIVE_VISION: "extra-sensitive-vision",
    Feature.WIDE_SPECTRUM_VISION: "wide-spectrum-vision",
}
# These test the same trait as another, as far as a rank of 0 and "tasks of that trait" go.
BEHIND = {"precision": "valor", "impression": "wits", "presence": "wits"}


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

    @property
    def slams(self) -> bool:
        return self.id == UNARMED


class Lines(NamedTuple):
    """What a character's strengths and restrictions bring to one task, and to those who try it on them."""

    bonuses: list[tuple[Held, Bonus, str]]
    shifts: list[tuple[Held, Shift]]
    incoming: list[tuple[Held, Bonus, str]]
    incoming_shifts: list[tuple[Held, Shift]]


@cache
def _keyword_facts(has: Keywords) -> dict[str, int]:
    return {name: int(value or 0) for name, value in msgspec.structs.asdict(has).items()}


class _Scope(dict[str, int]):
    """What the formulas of derived values may read."""

    def __init__(self, sheet: "Sheet", held: Held, weapon: dict[str, int] | None = None) -> None:
        self.sheet, self.weapon, self["level"] = sheet, weapon or {}, held.levels

    def __missing__(self, name: str) -> int:
        return self.weapon[name[7:]] if name.startswith("weapon.") else self.sheet.fact(name)

    def value(self, amount: Amount) -> int:
        return amount if isinstance(amount, int) else formula(amount)(self)


class Sheet:
    """`values` holds every figure by name, and `terms` the working of the derived ones."""

    def __init__(self, build: Build, options: Options) -> None:
        self.build, self.options = build, options
        self.values: dict[str, int] = {trait: getattr(build, trait) for trait in TRAITS}
        self.terms: dict[str, list[Term]] = {}
        self.behind = dict(BEHIND)
        self.grades: dict[str, int] = {}
        self._lines: dict[tuple[str, tuple[str, ...]], Lines] = {}
        self._read_gear()
        self._read_qualities()
        self._derive()
        self.arms = {arm.id: arm for arm in self._arms()}
        self.ready = [arm for arm in self.arms.values() if arm.ready]
        self.values["armed"] = int(any(not arm.ranged and not arm.slams for arm in self.ready))

    def fact(self, name: str) -> int:
        if name.startswith(("has.", "can.", "immune.")):
            return self.values.get(name, 0)
        return self.values[name]

    def can(self, what: str) -> int:
        return self.values.get(f"can.{what}", 0)

    def immune(self, what: str) -> bool:
        return f"immune.{what}" in self.values

    def _read_gear(self) -> None:
        build, values = self.build, self.values
        self.suit: Armour | None = None
        self.helmet: Armour | None = None
        self.hands = [each for each in build.gear if each.place is Place.WIELDED]
        self.granted: list[Held] = []
        features: set[Feature] = set()
        load = build.purse_load + build.borne_load
        for each in build.gear:
            if each.place is Place.ELSEWHERE:
                continue
            item = each.item
            load += stacked(item.load, 0, each.count)[0]
            self.granted += each.grants
            if isinstance(item, Armour):
                if each.place is not Place.WORN:
                    load += item.kind is RowKind.ARMOUR
                elif item.kind is RowKind.HELMET:
                    self.helmet = item
                else:
                    self.suit = item
            elif isinstance(item, Weapon):
                self._grade("tool", item.has.tool or None)
            elif item.use is not Use.CLOTHING or each.place is Place.WORN:
                features.update(item.features)
                self._note_gear(item, each)
        hide = tuple(word for word in build.keywords if word not in _OF_HULLS) if build.keywords else ("soft",)
        self.cover = self.suit.has if self.suit is not None else read_keywords(hide)
        # A helmet of its own takes the place of the one that comes with the suit.
        self.own_helmet = self.helmet if self.helmet and Feature.AS_ITS_SUIT not in self.helmet.features else None
        self.head_cover = self.own_helmet.has if self.own_helmet is not None else self.cover
        if self.cover.powered:
            self.granted.append(Held("super-strong", levels=self.cover.powered, source=Source.FREE))
        self.granted += [
            Held(key, source=Source.FREE) for mark, key in _VISION.items() if mark in features or self.cover.powered
        ]
        if Feature.NOT_FLAMMABLE in features:
            values["immune.burning"] = 1
        held = [each.item for each in self.hands]
        shields = [item for item in held if isinstance(item, Weapon) and item.kind is RowKind.SHIELD]
        era = self.options.period.era
        values |= {name: _keyword_facts(self.cover)[name] for name in ("soft", "fabric", "full", "composite")}
        values |= {word: int(word in build.keywords) for word in _OF_HULLS}
        values |= {
            "load": int(load) + build.adjusted.get("load", 0),
            "thing": build.thing,
            "legs": build.legs,
            "unarmored": self.suit is None,
            "shielded": bool(shields),
            "shield_number": max((item.has.shield for item in shields), default=0),
            "heavy_shield": any(item.has.heavy_shield for item in shields),
            "inconvenient": Feature.INCONVENIENT in features,
            "scope": Feature.SCOPE in features,
            "glasses": Feature.CORRECTS_NEAR_SIGHT in features,
            "sight_restored": Feature.CORRECTS_BLINDNESS in features,
            "charm": "charm" in self.grades,
            "sensor": "optical sensor" in self.grades,
            "age_of_powers": (era >= Era.STEAM) + (era >= Era.COSMIC),
        }

    def _note_gear(self, item: Gear, each: Carried) -> None:
        if Feature.NEVER_SUITABLE not in item.features and Feature.CLOSE_UP_ONLY not in item.features:
            self._grade(item.use, item.grade)
        for use, grade in item.also.items():
            self._grade(use, grade)
        if item.use is Use.TOOLKIT:
            self._grade("tool", item.grade)
        if Feature.CORRECTS_NEAR_SIGHT in item.features and "lenses" in item.id:
            self.values["can.lens_hours"] = item.hours

    def _grade(self, use: str, grade: int | None) -> None:
        if grade is not None:
            self.grades[str(use)] = max(grade, self.grades.get(use, grade))

    def _read_qualities(self) -> None:
        values = self.values
        self.holdings = [*self.build.qualities, *self.granted]
        self.triggers: dict[str, list[tuple[Held, Trigger]]] = {}
        self.cues = [
            (held, index, trigger)
            for held in self.holdings
            for index, trigger in enumerate(held.quality.triggers)
            if trigger.cue
        ]
        self.duties = [(held, duty) for held in self.holdings if (duty := held.quality.duty) is not None]
        self._changes: defaultdict[str, list[tuple[Held, Value]]] = defaultdict(list)
        self.events = {event for _, duty in self.duties for event in (*duty.begins, *duty.ends, duty.breaks)}
        for held in self.holdings:
            name = f"has.{held.id.replace('-', '_')}"
            values[name] = values.get(name, 0) + held.levels
        for held in self.holdings:
            quality, scope = held.quality, _Scope(self, held)
            for change in quality.values:
                self._changes[change.of].append((held, change))
            for trigger in quality.triggers:
                for event in trigger.on:
                    self.triggers.setdefault(event, []).append((held, trigger))
            for prefix, abilities in (("immune", quality.blocks), ("can", quality.grants)):
                for ability in abilities:
                    if not ability.when or scope.value(ability.when):
                        name = f"{prefix}.{ability.what}"
                        values[name] = values.get(name, 0) + scope.value(ability.amount)
        self.events.update(self.triggers)
        values["sealed"] = bool((self.cover.sealed and self.head_cover.sealed) or self.can("sealed"))

    def _applying(self, name: str, weapon: dict[str, int] | None = None) -> Iterator[tuple[Held, Value, _Scope]]:
        for held, change in self._changes.get(name, ()):
            scope = _Scope(self, held, weapon)
            if not change.when or scope.value(change.when):
                yield held, change, scope

    def _best(self, name: str, usual: str, weapon: dict[str, int] | None = None) -> str:
        """The trait in a formula: the usual one, or a better one that a strength allows."""
        allowed = [change.use for _, change, _ in self._applying(name, weapon) if change.use]
        return max([usual, *allowed], key=self.values.__getitem__)

    def _term(self, trait: str, times: int = 1) -> Term:
        name = trait.replace("_", " ").title()
        return Term(self.values[trait] * times, name if abs(times) == 1 else f"for {name}")

    def _set(self, name: str, *base: Term, after: tuple[Term, ...] = (), least: int = -999) -> int:
        """Work a value out. Give it without `after` and the changes that stand apart."""
        printed = self.build.printed.get(name)
        terms = list(base) if printed is None else [Term(printed, "as printed")]
        terms.append(Term(self.build.adjusted.get(name, 0), "adjusted"))
        apart, last = list(after if printed is None else ()), []
        for held, change, scope in self._applying(name):
            (apart if change.apart else terms).append(Term(scope.value(change.add), held.quality.name))
            last += [(held, change, scope)] if change.doubles or change.becomes else []
        inner, terms = total(terms), terms + apart
        for held, change, scope in sorted(last, key=lambda each: bool(each[1].becomes)):
            scope["value"] = so_far = total(terms)
            new = scope.value(change.becomes) if change.becomes else so_far << min(held.levels, 20)
            terms.append(Term(new - so_far, held.quality.name))
            inner += 0 if change.apart else new - so_far
        self.terms[name] = [term for term in terms if term.value]
        self.values[name] = max(least, total(terms))
        return inner

    def _derive(self) -> None:
        values, term, put, seven = self.values, self._term, self._set, Term(7, "")
        ancestry, bulky = (
            ANCESTRIES[self.build.ancestry],
            self.suit is not None and Feature.ADDS_ONE_SIZE in self.suit.features,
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
        put("impression", term(self.behind["impression"]), Term(self.grades.get("clothing", 0), "clothing"))
        put("presence", term(self.behind["presence"]), Term(values["valor"] >= 4, "for Valor"))
        put("natural_resistance")
        worn = self.suit.resistance if self.suit is not None else 0
        resistance = Term(max(worn, values["natural_resistance"]), "Resistance")
        put("armor", seven, term("valor"), term("size"), resistance, Term(ancestry.armor, ancestry.name))
        values["bare_armor"] = values["armor"] - resistance.value + values["natural_resistance"]
        values["head_armor"] = self.build.printed.get("head_armor", values["armor"] + self._helmet(resistance.value))
        for name in ("blast_impact", "explosion_step", "bubble_armor"):
            put(name)

    def _helmet(self, body: int) -> int:
        """What the head has more than the body. A suit comes with its own helmet."""
        if self.own_helmet is not None:
            return max(self.own_helmet.resistance, self.values["natural_resistance"]) - body
        hard = self.suit is not None and Feature.HARD_HELMET in self.suit.features
        return max(0, 4 - body) if hard else 0

    def _derive_defences(self, load: Term) -> None:
        term, put, seven = self._term, self._set, Term(7, "")
        weapons = [(each, item) for each in self.hands if isinstance(item := each.item, Weapon)]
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
        put("weave", Term(defense, "Defense"), term("ward"), Term(self.grades.get("charm", 0), "charm"))
        put("shadow", Term(caution, "Caution"), term("ward"))
        put("sentry", Term(resolve, "Resolve"), term("ward"))

    def _figure(self, item: Weapon, name: str, wielded: bool) -> int:
        both_hands = wielded and len(self.hands) == 1 and self.values.get("has.crippled_arm", 0) == 0
        return int(getattr(item, name)) + (item.two_hands_bonus if both_hands and name in item.two_hands else 0)

    def _weapon_facts(self, item: Weapon | None, has: Keywords | None = None, ranged: bool = False) -> dict[str, int]:
        has = item.has if item is not None else has or Keywords()
        ranged = item.ranged if item is not None else ranged
        key, ammunition = (item.like or item.id, item.ammunition) if item is not None else ("", None)
        return _keyword_facts(has) | {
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
        held = (each.item for each in self.hands)
        return any(isinstance(it, Weapon) and it.ranged and it.has.two_handed and not it.adds_valor for it in held)

    def _arms(self) -> Iterator[Arm]:
        for each in sorted(self.build.gear, key=lambda each: each.place is not Place.WIELDED):
            if isinstance(item := each.item, Weapon) and each.place is not Place.ELSEWHERE:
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
            yield self._finished(Arm(UNARMED, "Unarmed", Keywords(), {}, facts), {}, "")

    def _finished(self, arm: Arm, own: dict[str, int], kind: str) -> Arm:
        facts, printed = arm.facts, "precision" in own
        for name in ("precision", "impact", "damage"):
            trait = self._best(name, "valor", facts)
            terms = [self._term(trait)] if not printed and (name == "precision" or facts["muscle"]) else []
            terms.append(Term(own.get(name, own.get("accuracy", 0) if name == "precision" else 0), arm.name))
            if arm.slams and name == "impact" and "impact" in self.build.printed:
                terms = [Term(self.build.printed["impact"], "as printed")]
            for held, change, scope in self._applying(name, facts):
                if not printed and _concerns(held, arm, kind):
                    terms.append(Term(scope.value(change.add), held.quality.name))
            arm.terms[name], facts[name] = [term for term in terms if term.value], total(terms)
            arm.behind = trait if name == "precision" else arm.behind
        if facts["auto"] == 1 and any(self._applying("auto", facts)):
            facts["auto"], facts["auto_modifier"] = 2, -1
        if arm.reload and any(self._applying("reload", facts)):
            arm.reload = 0
        if not arm.ranged and self.options.long_reach and arm.reach[1] == 3:
            arm.reach = (0, 4)
        return arm

    def lines(self, task: Task) -> Lines:
        if (found := self._lines.get((task.id, task.trait))) is None:
            traits = {f"trait:{BEHIND.get(trait, trait)}" for trait in task.trait}
            names = {task.id, EVERY_TASK, f"group:{task.group}", *traits}
            found = self._lines[task.id, task.trait] = Lines([], [], [], [])
            for held in self.holdings:
                own = names | {FOCUS_TASK} if held.focus == task.id else names
                for index, bonus in enumerate(held.quality.bonuses):
                    if not own.isdisjoint(bonus.tasks):
                        claim = f"{held.key}#{index}" if bonus.claim and held.focus != ALL_FOCI else ""
                        (found.incoming if bonus.incoming else found.bonuses).append((held, bonus, claim))
                for shift in held.quality.shifts:
                    if not own.isdisjoint(shift.tasks):
                        (found.incoming_shifts if shift.incoming else found.shifts).append((held, shift))
        return found


def _concerns(held: Held, arm: Arm, kind: str) -> bool:
    """Whether a strength with a focus is about this weapon."""
    if held.quality.focus == "task":
        return not arm.slams and held.focus == ("ranged-attack" if arm.ranged else "melee-attack")
    return held.quality.focus != "weapon" or held.focus == kind


def _reload(item: Weapon) -> int | None:
    if item.has.reload is not None or item.ammunition is None:
        return item.has.reload
    return next((row.reload for row in AMMUNITION.rows if row.name.lower() == item.ammunition), None)


_SHEETS: dict[tuple[bytes, Options], Sheet] = {}


def sheet_for(build: Build, options: Options) -> Sheet:
    kept: tuple[Options, Sheet] | None = build.__dict__.get("sheet")
    if kept is not None and kept[0] is options:
        return kept[1]
    key = msgspec.msgpack.encode(build), options
    if (sheet := _SHEETS.get(key)) is None:
        if len(_SHEETS) >= _MOST_KEPT:
            _SHEETS.clear()
        sheet = _SHEETS[key] = Sheet(build, options)
    build.__dict__["sheet"] = options, sheet
    return sheet


def sheet_of(state: Campaign, character: Character) -> Sheet:
    kept: tuple[Options, Sheet] | None = character.build.__dict__.get("sheet")
    return kept[1] if kept is not None and kept[0] is state.options else sheet_for(character.build, state.options)


def stamina(state: Campaign, character: Character) -> int:
    return max(0, sheet_for(character.build, state.options).values["stamina"] - character.lost)

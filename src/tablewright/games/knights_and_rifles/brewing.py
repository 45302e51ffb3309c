"""A table's own gear, creatures, strengths and tasks: from a pack, a sheet or a form."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from msgspec import field
from msgspec.structs import replace

from tablewright.engine.log import Fixed, Kind, counted, tell
from tablewright.engine.offers import Offer, Role
from tablewright.engine.questions import Flag, Form, Json, ListOf, Number, OneOf, Option, Text, labelled
from tablewright.engine.refusals import Illegal, shown
from tablewright.games.knights_and_rifles.battle import movement
from tablewright.games.knights_and_rifles.catalogue import shelves
from tablewright.games.knights_and_rifles.catalogue.cast import Animal, Npc
from tablewright.games.knights_and_rifles.catalogue.entry import MOST_BYTES, Fault, converted, decoded, suggestion
from tablewright.games.knights_and_rifles.catalogue.formulas import FormulaError, formula
from tablewright.games.knights_and_rifles.catalogue.homebrew import brewed
from tablewright.games.knights_and_rifles.catalogue.items import AnyItem, Use
from tablewright.games.knights_and_rifles.catalogue.packs import Entry, looks_like_a_pack, read_entries
from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.catalogue.rows import slug
from tablewright.games.knights_and_rifles.catalogue.spreadsheet import find_header, read_cell, read_sheet
from tablewright.games.knights_and_rifles.characters.qualities import EVERY_TASK, FOCUS_TASK, Quality, book_qualities
from tablewright.games.knights_and_rifles.characters.sheets import UNARMED, sheet_for
from tablewright.games.knights_and_rifles.hooks import CIRCUMSTANCES, FACTS
from tablewright.games.knights_and_rifles.state import GM, TRAITS, Build, Campaign, Character, Condition, Options, Plan
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.planning import Fields
from tablewright.games.knights_and_rifles.tasks.records import UNITS, Amount, Effect, Task, book_tasks, ticks

SECTIONS = (
    "weapon",
    "shield",
    "explosive",
    "armour",
    "helmet",
    "gear",
    "npc",
    "animal",
    "strength",
    "restriction",
    "task",
)
MOST_OWN = 2_000
_EFFECTS_ABOUT = {
    **dict.fromkeys(("become", "cease"), "condition"),
    **dict.fromkeys(("gain", "harm", "harm_dice"), "quality"),
    **dict.fromkeys(("infect", "expose"), "ailment"),
    "force": "task",
    "lower": "trait",
}
# The effects that need nothing of the task that they are in. The others serve the book's own tasks.
USUAL_EFFECTS = (
    *("all", "choose", "table", "tell", "force", "open", "later", "mark", "unmark", "count", "boon", "become", "cease"),
    *("gain", "lose", "fatigue", "trauma", "harm", "burn", "drain", "heal", "weaken", "knock_out", "revive", "die"),
    *("lower", "pay", "earn", "slam", "shove", "stride", "infect", "expose", "adjust", "provide", "again", "reveal"),
)
_UNROLLED = ("open", "count", "boon", "gain", "lose", "burn", "earn", "slam", "shove", "stride", "adjust", "provide")


class Brew(Fixed, frozen=True):
    """What a file adds."""

    items: dict[str, AnyItem] = field(default_factory=dict)
    npcs: dict[str, Npc] = field(default_factory=dict)
    animals: dict[str, Animal] = field(default_factory=dict)
    qualities: dict[str, Quality] = field(default_factory=dict)
    tasks: dict[str, Task] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    @property
    def parts(self) -> tuple[dict[str, Any], ...]:
        return self.items, self.npcs, self.animals, self.qualities, self.tasks

    def __len__(self) -> int:
        return sum(map(len, self.parts))


def brew_of(state: Campaign) -> Brew:
    """The table's own, which it shares its dictionaries with."""
    return Brew(state.world.items, state.world.npcs, state.world.animals, state.qualities, state.tasks)


class _Checker:
    """It reads each formula of a record against a stand-in, so that a misspelt name is found now and not in play."""

    def __init__(self, tasks: Mapping[str, Task], qualities: Mapping[str, Quality], old: Task | Quality | None) -> None:
        self.known = {
            "task": tasks,
            "quality": qualities,
            "condition": list(Condition),
            "trait": TRAITS,
            "ailment": shelves.AILMENTS,
        }
        self.state = Campaign([GM], Options())
        self.who = Character("", "", Build(1, 1, 1))
        self.own: set[str] = {"decisive", "failed", "roll"}
        self.old = old

    def formula(self, amount: Amount, figure: str, dice: bool = False, of_sheet: bool = False) -> None:
        try:
            compiled = formula(amount)
        except FormulaError as error:
            raise Fault(f"{figure}: {error.message[0].lower()}{error.message[1:]}", figure) from None
        if compiled.dice and not dice:
            raise Fault(f"{figure}: {shown(amount)} cannot roll dice here", figure)
        sheet = sheet_for(self.who.build, self.state.options)
        attempt = Attempt(self.state, self.who, targets=(self.who,), plan=Plan("", "", subject=UNARMED))
        for name in sorted(compiled.names - self.own):
            try:
                if not of_sheet:
                    attempt[name]
                elif name not in (*TRAITS, "level", "value", "unarmored", "age_of_powers") and not name.startswith(
                    "has."
                ):
                    sheet.arms[UNARMED].facts[name.partition("weapon.")[2]]
            except (LookupError, AttributeError):
                raise Fault(
                    f"{figure}: {shown(name)} has no value here{suggestion(name, [*sheet.values, *FACTS])}", figure
                ) from None
        if re.search(r"/\s*[^\d\s]", str(amount).replace("÷", "/")):
            raise Fault(f"{figure}: divide only by a number", figure)

    def named(self, sort: str, key: str, figure: str) -> None:
        if key not in self.known[sort]:
            raise Fault(f"{figure}: there is no {sort} {shown(key)}{suggestion(key, self.known[sort])}", figure)

    def effects(self, effects: Iterable[Effect], figure: str) -> None:
        for effect in effects:
            if effect.do not in USUAL_EFFECTS:
                raise Fault(
                    f"{figure}: there is no effect {shown(effect.do)}{suggestion(effect.do, USUAL_EFFECTS)}", figure
                )
            if (sort := _EFFECTS_ABOUT.get(effect.do)) and (effect.what or effect.do != "harm"):
                self.named(sort, effect.what, figure)
            if effect.do == "force" and not (self.known["task"][effect.what]).listed:  # type: ignore[index]
                raise Fault(f"{figure}: {effect.what} follows only from the book's own tasks", figure)
            if effect.do == "stride" and effect.what not in ("", *movement.STRIDES):
                raise Fault(f"{figure}: a stride is one of {', '.join(movement.STRIDES)}", figure)
            if (effect.unit and effect.unit not in UNITS) or (effect.do == "later" and not effect.unit):
                raise Fault(f"{figure}: the unit is one of {', '.join(UNITS)}", figure)
            for key in effect.tasks:
                self.named("task", key, figure)
            self.own |= (
                {effect.what} if effect.do == "table" else effect.given.keys() if effect.do == "later" else set()
            )
            self.formula(effect.amount, figure, dice=effect.do not in _UNROLLED)
            for amount in (effect.when or 0, *effect.given.values()):
                self.formula(amount, figure)
            self.effects((*effect.then, *effect.otherwise), figure)

    def changed(self, record: Task | Quality, figure: str) -> Any:
        """What a record keeps of the book's own needs no check."""
        value = getattr(record, figure)
        return (
            type(value)()
            if self.old is not None and value == getattr(self.old, figure) and value is not None
            else value
        )

    def task(self, task: Task) -> None:
        self.own |= {each.id for each in task.inputs}
        for trait in self.changed(task, "trait"):
            if trait not in (*TRAITS, "impression", "presence"):
                raise Fault(f"trait: {shown(trait)} is not a trait", "trait")
        for figure, times in (("time", [task.time]), ("haste", task.haste)):
            try:
                list(map(ticks, times))
            except ValueError as error:
                raise Fault(f"{figure}: {error}", figure) from None
        if self.changed(task, "subject"):
            raise Fault("only the book's tasks have a subject", "subject")
        for table in task.circumstances:
            if table not in CIRCUMSTANCES and table not in shelves.CIRCUMSTANCES.tables:
                raise Fault(
                    f"there is no circumstance {shown(table)}{suggestion(table, shelves.CIRCUMSTANCES.tables)}",
                    "circumstances",
                )
        for figure in task.__struct_fields__:
            if figure in ("target", "perfect", "direct", "certain", "hopeless", "irresistible", "overskill", "turns"):
                self.formula(self.changed(task, figure) or 0, figure)
            elif figure in ("decisive", "qualified", "success", "failure", "always"):
                self.effects(self.changed(task, figure), figure)
        for each in self.changed(task, "inputs"):
            self.formula(each.when or 0, "inputs")
            if not each.least <= each.default <= each.most and not each.choices:
                raise Fault(f"inputs: the default of {each.id} is outside its range", "inputs")
        for need in self.changed(task, "requires"):
            self.formula(need.holds, "requires")
        for modifier in self.changed(task, "modifiers"):
            self.formula(modifier.add, "modifiers")
            self.formula(modifier.when or 0, "modifiers")
            if not slug(modifier.name):
                raise Fault("modifiers: each needs a name", "modifiers")

    def quality(self, quality: Quality) -> None:
        if not (0 <= quality.cost <= 20 and 1 <= quality.levels <= 20):
            raise Fault("a cost is from 0 to 20, and levels from 1 to 20", "cost")
        for figure in ("duty", "needs", "blocks", "grants", "caution", "defense"):
            if getattr(quality, figure) != getattr(self.old or Quality("", ""), figure) and not isinstance(
                getattr(quality, figure), int
            ):
                raise Fault(f"only the book's strengths and restrictions have {figure} of their own", figure)
        derived = (*sheet_for(self.who.build, self.state.options).terms, "precision", "impact", "damage")
        for value in self.changed(quality, "values"):
            if value.of not in derived or value.use not in ("", *TRAITS):
                wrong = value.use if value.of in derived else value.of
                raise Fault(
                    f"values: {shown(wrong)} is not a value{suggestion(wrong, (*derived, *TRAITS))}",
                    "values",
                )
            for amount in (value.add, value.when or 0, value.becomes or 0):
                self.formula(amount, "values", of_sheet=True)
                if ("weapon." in str(amount) and value.of not in derived[-3:]) or (
                    "value" in formula(amount).names and amount != value.becomes
                ):
                    raise Fault(f"values: {shown(amount)} has no value for {value.of}", "values")
        for figure in ("bonuses", "shifts"):
            for each in self.changed(quality, figure):
                for key in each.tasks:
                    if key not in (EVERY_TASK, FOCUS_TASK) and not key.startswith(("trait:", "group:")):
                        self.named("task", key, figure)
                for amount in (each.when or 0, getattr(each, "add", 0), getattr(each, "uses", 0)):
                    self.formula(amount, figure)
                if getattr(each, "use", "") not in ("", *TRAITS) or getattr(each, "time", "") not in (
                    "",
                    "now",
                    "1 turn",
                    "1 minute",
                ):
                    raise Fault(f"{figure}: use names a trait, and time is now, 1 turn or 1 minute", figure)
                self.effects(getattr(each, "success", ()), figure)
        for trigger in self.changed(quality, "triggers"):
            self.formula(trigger.when or 0, "triggers")
            self.effects(trigger.effects, "triggers")


def _rule(entry: Entry) -> Task | Quality:
    figures, is_task = dict(entry.figures), entry.section == "task"
    if not isinstance(name := figures.get("name"), str) or not slug(name) or len(name) > 60:
        raise Fault("it needs a name of up to 60 characters", "name")
    book: Mapping[str, Any] = book_tasks() if is_task else book_qualities()
    old = next((each for each in book.values() if slug(each.name) == slug(name)), None)
    if old is None and slug(name) in book:
        old = book[slug(name)]
    if isinstance(figures.get("trait"), str):
        figures["trait"] = [figures["trait"].lower()]
    labels = {"id": old.id if old is not None else slug(name)} | (
        {} if is_task else {"restriction": entry.section == "restriction"}
    )
    kept = msgspec.json.decode(msgspec.json.encode(old)) if old is not None else {}
    return converted(kept | figures | labels, Task) if is_task else converted(kept | figures | labels, Quality)


def _read_pack(file: str, text: str, own: Brew) -> Brew:
    new, rules, lines = Brew(), [], dict[tuple[bool, str], int]()
    known: dict[str, Any] = {**shelves.ITEMS, **own.items}
    creatures: dict[str, dict[str, Any]] = {
        "npc": {**shelves.NPCS, **own.npcs},
        "animal": {**shelves.ANIMALS, **own.animals},
    }
    for entry in read_entries(file, text, SECTIONS):
        try:
            if entry.section in ("task", "strength", "restriction"):
                record: Any = _rule(entry)
                rules.append((entry, record))
                (new.tasks if entry.section == "task" else new.qualities)[record.id] = record
            else:
                among = creatures.get(entry.section, known)
                record = brewed(entry.figures | {"kind": entry.section}, among)
                among[record.id] = record
                new.parts[{"npc": 1, "animal": 2}.get(entry.section, 0)][record.id] = record
            if (first := lines.setdefault((entry.section == "task", record.id), entry.first)) != entry.first:
                raise Fault(f"it is already on line {first}")
        except Fault as fault:
            raise entry.refusal(file, fault) from None
    tasks, qualities = (
        {**book_tasks(), **own.tasks, **new.tasks},
        {**book_qualities(), **own.qualities, **new.qualities},
    )
    for entry, record in rules:
        try:
            if isinstance(record, Task):
                _Checker(tasks, qualities, book_tasks().get(record.id)).task(record)
            else:
                _Checker(tasks, qualities, book_qualities().get(record.id)).quality(record)
        except Fault as fault:
            raise entry.refusal(file, fault) from None
    return new


def read_brew(file: str, text: str, own: Brew) -> Brew:
    """A TOML pack or a CSV sheet, told apart by what it holds. Nothing changes until it is added."""
    if find_header(text) is None and (looks_like_a_pack(text) or file.lower().endswith(".toml")):
        new = _read_pack(file, text, own)
    else:
        sheet = read_sheet(file, text, {**shelves.ITEMS, **own.items})
        new = Brew(sheet.items, warnings=sheet.warnings)
    if len(own) + len(new) > MOST_OWN:
        raise Illegal(f"{file}: a table has at most {MOST_OWN:,} entries of its own.")
    return new


def add(own: Brew, new: Brew) -> None:
    for mine, more in zip(own.parts, new.parts, strict=True):
        mine.update(more)


def _adopt(state: Campaign, new: Brew, source: str) -> None:
    """Those who have the book's own thing or strength get the table's."""
    add(brew_of(state), new)
    for who in state.cast.values():
        gear = tuple(
            replace(each, own=new.items[each.key])
            if each.key in new.items and not (each.own and each.own.like == each.key)
            else each
            for each in who.build.gear
        )
        held = tuple(
            replace(each, own=new.qualities[each.id]) if each.id in new.qualities else each
            for each in who.build.qualities
        )
        who.build = replace(who.build, gear=gear, qualities=held)
    tell(Kind.EDIT, f"{source}: {counted(len(new), 'entry', 'entries')} added or changed.", to=(GM,))
    for warning in new.warnings[:20]:
        tell(Kind.EDIT, warning, to=(GM,))


class _Pack(Text):
    """Text that keeps its spaces and empty lines."""

    def parse(self, answer: Json) -> str:
        if not isinstance(answer, str) or not answer.strip() or len(answer) > self.most:
            raise self.refuse(f"give text of up to {self.most:,} characters")
        return decoded("The text", answer.encode("utf-8", "replace"))


def _forms(state: Campaign) -> list[Offer]:
    def number(label: str) -> Text:
        return Text(label, 12, optional=True)

    def entry(section: str, figures: dict[str, Any]) -> Brew:
        text = f"[[{section}]]\n" + "".join(f"{name} = {_toml(value)}\n" for name, value in figures.items())
        try:
            return read_brew("pack.toml", text, brew_of(state))
        except Illegal as refusal:
            raise Illegal(
                refusal.message.partition(", ")[2].partition(", ")[2].capitalize() or refusal.message
            ) from None

    def ask_gear() -> Form[Brew]:
        fields: Fields = {
            "name": Text("Name", example="Flintlock carbine", hint="The name of a catalogue entry changes that entry."),
            "like": Text("Like which entry?", optional=True, hint="Figures left blank are taken from it."),
            "kind": OneOf(
                "Kind",
                labelled({kind: kind.title() for kind in ("weapon", "shield", "armour", "helmet", "gear")}),
                True,
            ),
            "period": OneOf("From", labelled({each.value: each.capitalize() for each in Period}), True),
            **{
                name: number(name.title())
                for name in (
                    "expense",
                    "load",
                    "impact",
                    "damage",
                    "accuracy",
                    "deflection",
                    "range",
                    "resistance",
                    "grade",
                )
            },
            "ammo": Text("Ammo", 30, optional=True, example="4 magazine"),
            "keywords": Text("Keywords", 200, optional=True, example="edged, two-handed"),
            "use": OneOf("Gear for", labelled({each.value: each.capitalize() for each in Use}), True),
            "note": Text("Note", 400, optional=True),
        }

        def make(**cells: str | None) -> Brew:
            try:
                figures = {
                    name: value
                    for column, cell in cells.items()
                    if cell
                    for name, value in read_cell(column, cell).items()
                }
                item = brewed(figures, {**shelves.ITEMS, **state.world.items})
            except Fault as fault:
                raise Illegal(f"{str(fault)[0].upper()}{str(fault)[1:]}.") from None
            return Brew({item.id: item})

        return Form(
            "",
            fields,
            make,
            None,
            lambda rng: {"name": "Boar Spear", "like": "Lance", "damage": str(rng.randint(1, 5))},
        )

    def ask_creature() -> Form[Brew]:
        usual = {
            "active": 1,
            "passive": 8,
            "parry": 8,
            "armor": 8,
            "stamina": 9,
            "serious": 6,
            "precision": 3,
            "impact": 4,
            "damage": 4,
            "range": 0,
        }
        labels = {
            "active": "Valor, Wits and Spirit",
            "passive": "Defense, Caution and Resolve",
            "serious": "Serious threshold",
            "range": "Range, or 0 for melee",
        }
        fields: Fields = {
            "name": Text("Name", 40, example="Bog lurker"),
            **{
                name: Number(labels.get(name, name.title()), name == "stamina", 999, value)
                for name, value in usual.items()
            },
        }

        def make(name: str, precision: int, impact: int, damage: int, range: int, **figures: int) -> Brew:
            attack = {
                "name": "Attack",
                "precision": precision,
                "impact": impact,
                "damage": damage,
                "range": range or 3,
                "ranged": range > 0,
            }
            return entry(
                "npc", {"name": name, **figures, "critical": min(999, figures["serious"] + 4), "attacks": [attack]}
            )

        return Form("", fields, make)

    def ask_strength() -> Form[Brew]:
        tasks = sorted(
            (Option(task.id, task.name, task.id) for task in state.all_tasks().values() if task.trait),
            key=lambda each: each.label,
        )
        values = (
            "move",
            "defense",
            "parry",
            "caution",
            "resolve",
            "armor",
            "impression",
            "presence",
            "stamina",
            "wealth",
            "precision",
            "damage",
        )
        fields: Fields = {
            "name": Text("Name", example="Sea Legs"),
            "restriction": Flag("It is a restriction"),
            "cost": Number("Picks", 0, 20, 1),
            "text": Text("What it is", 300, optional=True),
            "tasks": ListOf("Tasks that it changes", OneOf("Task", tasks), 0, 6),
            "bonus": Number("By", -10, 10, 2),
            "value": OneOf("A value that it changes", labelled({name: name.title() for name in values}), True),
            "change": Number("By", -10, 10, 1),
        }

        def make(
            restriction: bool, tasks: list[str], bonus: int, value: str | None, change: int, **figures: Any
        ) -> Brew:
            figures |= {"bonuses": [{"tasks": tasks, "add": bonus}]} if tasks else {}
            figures |= {"values": [{"of": value, "add": change}]} if value else {}
            return entry(
                "restriction" if restriction else "strength",
                {name: each for name, each in figures.items() if each != ""},
            )

        return Form("", fields, make)

    def ask_task() -> Form[Brew]:
        fields: Fields = {
            "name": Text("Name", example="Forge a Seal"),
            "trait": OneOf("Trait", labelled({name: name.title() for name in (*TRAITS, "impression", "presence")})),
            "target": Text(
                "Target number", 100, initial="9", hint="A number, or a formula such as 2 + target.caution."
            ),
            "time": Text("Time", 20, initial="1 turn"),
            "success": Text("On a success they…", 200, example="make a passable copy."),
            "fatigue": Text("Fatigue on a failure", 20, optional=True, example="1d6"),
        }

        def make(success: str, fatigue: str, **figures: str) -> Brew:
            outcomes = {
                "success": [{"do": "tell", "text": success}],
                "failure": [{"do": "fatigue", "amount": fatigue}] * bool(fatigue),
            }
            return entry("task", figures | outcomes | ({"whom": "other"} if "target." in figures["target"] else {}))

        return Form(
            "",
            fields,
            make,
            None,
            lambda rng: {
                "name": "Juggle",
                "trait": "valor",
                "target": "9",
                "time": "1 turn",
                "success": "keeps them up.",
            },
        )

    forms = {"gear": ask_gear, "creature": ask_creature, "strength": ask_strength, "task": ask_task}
    return [
        Offer(
            f"brew.{what}",
            f"Homebrew: {what}",
            lambda new: _adopt(state, new, "Homebrew"),
            ask,
            Role.EDIT,
            verb="Save",
            rule="homebrew",
            weight=0.1,
        )
        for what, ask in forms.items()
    ]


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{name} = {_toml(each)}" for name, each in value.items()) + " }"
    return (
        "[" + ", ".join(map(_toml, value)) + "]" if isinstance(value, list) else json.dumps(value, ensure_ascii=False)
    )


def edits(state: Campaign) -> list[Offer]:
    def ask_pack() -> Form[tuple[Brew, str]]:
        def make(file: str, text: str) -> tuple[Brew, str]:
            return read_brew(file or "The text", text, brew_of(state)), file or "Homebrew"

        example = '[[weapon]]\nname = "Boar Spear"\nlike = "Lance"\n'
        return Form(
            "",
            {
                "text": _Pack("A pack or a sheet", MOST_BYTES, lines=12, example=example),
                "file": Text("Its name", 80, optional=True),
            },
            make,
        )

    def ask_removal() -> OneOf[tuple[int, str]]:
        parts = enumerate(brew_of(state).parts)
        return OneOf(
            "Which?", [Option(f"{n}:{key}", each.name, (n, key)) for n, part in parts for key, each in part.items()]
        )

    def remove(choice: tuple[int, str]) -> None:
        gone = brew_of(state).parts[choice[0]].pop(choice[1])
        tell(Kind.EDIT, f"The table's own {gone.name} is taken out. Whoever has it keeps it.", to=(GM,))

    offers = [
        Offer(
            "brew.pack",
            "Homebrew: paste a pack",
            lambda answer: _adopt(state, *answer),
            ask_pack,
            Role.EDIT,
            verb="Add",
            rule="homebrew",
            weight=0.1,
        ),
        *_forms(state),
    ]
    return (
        [*offers, Offer("brew.remove", "Homebrew: take one out", remove, ask_removal, Role.EDIT)]
        if len(brew_of(state))
        else offers
    )

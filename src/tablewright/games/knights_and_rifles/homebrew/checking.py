"""Checking a table's own tasks and strengths before they are played."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from tablewright.engine.refusals import shown
from tablewright.games.knights_and_rifles.battle import movement
from tablewright.games.knights_and_rifles.catalogue import shelves
from tablewright.games.knights_and_rifles.catalogue.entry import Fault, suggestion
from tablewright.games.knights_and_rifles.catalogue.formulas import FormulaError, formula
from tablewright.games.knights_and_rifles.catalogue.rows import slug
from tablewright.games.knights_and_rifles.characters.figures import UNARMED
from tablewright.games.knights_and_rifles.characters.qualities import Quality
from tablewright.games.knights_and_rifles.characters.sheets import sheet_for
from tablewright.games.knights_and_rifles.hooks import CIRCUMSTANCES, FACTS
from tablewright.games.knights_and_rifles.state import GM, TRAITS, Build, Campaign, Character, Condition, Options, Plan
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.records import (
    EVERY_TASK,
    FOCUS_TASK,
    UNITS,
    Amount,
    Effect,
    Task,
    Who,
    ticks,
)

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


class Checker:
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

    def effects(self, effects: Iterable[Effect], figure: str, for_each: bool = False) -> None:
        """Those within an effect that is done `for_each` target would multiply if they named targets again."""
        for effect in effects:
            several = effect.who in (Who.TARGET, Who.BOTH)
            if for_each and several and (effect.then or effect.otherwise):
                raise Fault(f"{figure}: an effect on the targets cannot hold another list of effects on them", figure)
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
            self.effects((*effect.then, *effect.otherwise), figure, for_each or several)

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

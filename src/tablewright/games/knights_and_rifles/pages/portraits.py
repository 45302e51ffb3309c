"""What the pages say about a character: at a glance, and on a whole sheet."""

from functools import lru_cache
from typing import NamedTuple

from tablewright.engine.log import working
from tablewright.games.knights_and_rifles.catalogue import measures
from tablewright.games.knights_and_rifles.characters import legality
from tablewright.games.knights_and_rifles.characters.figures import Arm
from tablewright.games.knights_and_rifles.characters.sheets import Sheet, sheet_of, stamina
from tablewright.games.knights_and_rifles.characters.wealth import coin_of
from tablewright.games.knights_and_rifles.damage.restrictions import temporary
from tablewright.games.knights_and_rifles.damage.timers import time_of_day
from tablewright.games.knights_and_rifles.pages import traffic
from tablewright.games.knights_and_rifles.state import BUILDING, TRAITS, Campaign, Character, Condition, Stage
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt, exhausted
from tablewright.games.knights_and_rifles.tasks.reckoning import usual_bonus
from tablewright.games.knights_and_rifles.tasks.records import MINUTE, Sort, in_units

GROUPS = {
    "Defence": ("defense", "parry", "armor", "caution", "resolve"),
    "Against powers": ("weave", "shadow", "sentry"),
    "Bearing": ("move", "impression", "presence", "wealth", "size"),
    "Thresholds": ("serious_wound", "critical_wound", "serious_trauma", "critical_trauma"),
}
_EVERYDAY = ("assess-situation", "persuade", "locate", "sneak", "diagnose", "first-aid")
_PERILS = {"sinks": "coma", "resist-death": "resists death", "collapses": "falls apart"}
_OBLIVIOUS = Condition.OBLIVIOUS
_THING_STATES = {Condition.DEAD: "destroyed", Condition.UNCONSCIOUS: "out of action"}


class Glance(NamedTuple):
    id: str
    ref: str
    name: str
    initials: str
    classes: str
    stamina: int
    most: int
    determination: int
    states: tuple[str, ...]
    figures: str
    at: tuple[int, int] | None
    along: int

    @property
    def words(self) -> str:
        return ", ".join([self.name, f"Stamina {self.stamina} of {self.most}", *self.states])


@lru_cache(1024)
def initials(name: str) -> str:
    words = [word for word in name.split() if word.lower() not in ("the", "dr.")] or [name]
    return words[0][:2] if len(words) == 1 else words[0][0] + (words[-1][:2] if words[-1].isdigit() else words[-1][0])


def states(state: Campaign, who: Character) -> list[str]:
    words = [str(_THING_STATES.get(each, each) if who.build.thing else each) for each in who.conditions]
    if who.dead:
        return words
    if who.lost and exhausted(state, who):
        words.append("exhausted")
    for held in temporary(who):
        words.append(held.name)
    for timer in who.timers:
        if timer.tag in _PERILS:
            words.append(f"{_PERILS[timer.tag]} in {in_units(max(MINUTE, timer.at - state.clock))}")
    if who.height:
        words.append(f"{who.height} m up")
    if who.work is not None and (task := state.task(who.work.task)) is not None:
        words.append(f"busy: {task.name}")
    if who.secret:
        words.append("secret")
    if who.stage is BUILDING:
        words.append("being made")
    return words


def glance(state: Campaign, who: Character, colour: str) -> Glance:
    values = sheet_of(state, who).values
    classes = (
        f"{colour or who.side}{' down' * (not who.standing and who.stage is not BUILDING)}{' secret' * who.secret}"
        f"{' acting' * (state.acting() is who)}{' chosen' * (state.screen.chosen == who.id)}"
        f"{' thing' * who.build.thing}{' aboard' * bool(who.aboard)}{' unaware' * (_OBLIVIOUS in who.conditions)}"
    )
    if state.battle is not None:
        figures = f"Defense {values['defense']} · Parry {values['parry']} · Armor {values['armor']}"
    else:
        figures = f"Defense {values['defense']} · Caution {values['caution']} · Resolve {values['resolve']}"
    figures = traffic.figures(state, who, figures)
    health = stamina(state, who), values["stamina"], who.determination, tuple(states(state, who))
    return Glance(who.id, who.ref.id, who.name, initials(who.name), classes, *health, figures, who.at, who.along)


def title(name: str) -> str:
    return name.replace("_", " ").title()


def figure(sheet: Sheet, name: str) -> tuple[str, int, str]:
    return title(name), sheet.values[name], working(sheet.terms[name])


def arm_notes(who: Character, arm: Arm) -> str:
    reach = (
        f"{arm.reach[1] - 1:,} m"
        if arm.ranged
        else f"{arm.reach[0]}–{arm.reach[1]} m"
        if arm.reach[0] or arm.reach[1] > 4
        else ""
    )
    shots = (
        f"{max(0, arm.shots - who.fired.get(arm.id, 0))} of {arm.shots} loaded" if arm.shots and arm.reload != 0 else ""
    )
    return ", ".join(filter(None, [reach, shots, *(arm.item.keywords if arm.item is not None else ())]))


def task_totals(state: Campaign, who: Character) -> list[tuple[str, str, int]]:
    """Everyday tasks, and those at which they are better or worse than their rank."""
    found, sheet = [], sheet_of(state, who)
    for key, task in state.all_tasks().items() if not who.build.thing else ():
        if (
            task.listed
            and task.trait
            and task.trait[0] in sheet.values
            and task.sort is not Sort.MITIGATION
            and not task.subject.endswith("weapon")
        ):
            bonus = usual_bonus(Attempt(state, who, task))
            if key in _EVERYDAY or bonus != sheet.values[task.trait[0]]:
                found.append((key, task.name, bonus))
    return sorted(found, key=lambda each: each[1])


def coming(who: Character) -> list[str]:
    return [
        f"{timer.text}: {time_of_day(timer.at)}"
        for timer in sorted(who.timers, key=lambda timer: timer.at)
        if timer.text
    ]


def currency(state: Campaign, who: Character) -> str:
    """`Gold Coins worth Expense 7, 3`."""
    stacks: dict[str, list[str]] = {}
    for stack in sorted(who.purse, reverse=True):
        coin = coin_of(state.options.period, stack)
        stacks.setdefault(coin.money if coin is not None else "Goods", []).append(str(stack))
    return "; ".join(f"{money} worth Expense {', '.join(each)}" for money, each in stacks.items())


def whole_sheet(state: Campaign, who: Character) -> dict[str, object]:
    sheet, building = sheet_of(state, who), who.stage is Stage.BUILDING
    groups = {name: [figure(sheet, key) for key in keys] for name, keys in GROUPS.items()}
    groups["Bearing"] += [figure(sheet, key) for key in ("flight",) if sheet.values[key]]
    if state.options.encumbrance:
        load = (
            "Load",
            sheet.values["load"],
            ("Unencumbered", "Medium: −1 Defense and Move", "Heavy: −2 Defense and Move")[sheet.values["burden"]],
        )
        groups["Carrying"] = [load, figure(sheet, "max_lift"), figure(sheet, "max_load")]
    return {
        "who": who,
        "ranks": [(trait.title(), sheet.values[trait]) for trait in TRAITS],
        "stamina": figure(sheet, "stamina"),
        "groups": groups if who.helm is None else traffic.vehicle_groups(state, who),
        "arms": [
            (arm, arm_notes(who, arm), {name: working(terms) for name, terms in arm.terms.items()})
            for arm in sheet.arms.values()
        ],
        "qualities": {
            kind: [held for held in sheet.holdings if held.quality.kind == kind] for kind in ("strength", "restriction")
        },
        "coming": coming(who),
        "boons": [
            boon for boon in who.boons if "damage" not in boon.tasks and (not boon.until or boon.until >= state.clock)
        ],
        "budget": legality.budget(state, who) if building else None,
        "allowed": building and legality.may_play(state, who),
        "wealth": sheet.values["wealth"],
        "currency": currency(state, who),
        "home": measures.home(sheet.values["wealth"]) if who.seat else None,
        "problems": legality.problems(state, who) if building else [],
    }

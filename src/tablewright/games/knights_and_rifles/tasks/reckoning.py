"""Filling a task in: its rank, every modifier and penalty by name, and the check that they make."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec import Struct

from tablewright.engine.log import Term, total, working
from tablewright.engine.odds import Chance, Forecast, percent
from tablewright.games.knights_and_rifles.caching import bounded_cache
from tablewright.games.knights_and_rifles.characters.qualities import Bonus, Turn
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of
from tablewright.games.knights_and_rifles.hooks import FORECASTS
from tablewright.games.knights_and_rifles.state import TRAITS, URGE, WEAKENED, Boon, Held, Plan
from tablewright.games.knights_and_rifles.tasks import circumstances
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt, exhausted
from tablewright.games.knights_and_rifles.tasks.checks import Check, Grade, odds_of
from tablewright.games.knights_and_rifles.tasks.records import (
    MITIGATION,
    TURN,
    in_units,
    ticks,
)

_UP, _DOWN, _FAILURE, _DECISIVE = Turn.UP, Turn.DOWN, Turn.FAILURE, Turn.DECISIVE
_title = bounded_cache(256)(str.title)
_WEAKENED, _EXHAUSTED = Term(-1, "weakened"), Term(-1, "exhausted")


class Reckoning(Struct):
    """`lines` are added to the dice, the rank first. `against` adds up to the target number."""

    lines: list[Term]
    against: list[Term]
    check: Check

    @property
    def working(self) -> tuple[str, str]:
        check = self.check
        return f"Bonus {check.bonus}: {working(self.lines)}", f"Target number {check.target}: {working(self.against)}"


def applying(attempt: Attempt, bonuses: Sequence[tuple[Held, Bonus, str]]) -> Iterator[tuple[Held, Bonus]]:
    """Sets `attempt.held` for each in turn."""
    for held, bonus, claim in bonuses:
        if claim and claim not in attempt.plan.claims:
            continue
        attempt.held = held
        if bonus.subjects and attempt.plan.subject.lstrip("~").partition(":")[0] not in bonus.subjects:
            continue
        if not bonus.when or attempt.value(bonus.when):
            yield held, bonus
    attempt.held = None


def boons_for(attempt: Attempt) -> list[Boon]:
    """A boon for any task waits for one that is chosen, and not merely suffered."""
    task, now = attempt.task, attempt.state.clock
    chosen = task.sort is not MITIGATION and "location" not in attempt
    found = []
    for boon in attempt.actor.boons:
        if (task.id in boon.tasks if boon.tasks else boon.lasts or chosen) and (not boon.until or boon.until >= now):
            found.append(boon)
    return found


def _rank(attempt: Attempt, others: Sequence[str]) -> tuple[Term, bool]:
    """The best trait allowed, and whether a rank of 0 is behind it."""
    task, sheet = attempt.task, attempt.sheet
    if sheet.build.totals and (printed := sheet.build.totals.get(task.id)) is not None:
        return Term(printed, "as printed"), False
    trait = task.trait[0]
    if others or len(task.trait) > 1:
        trait = max([trait, *task.trait[1:], *others], key=attempt.fact)
    if trait == "precision" and attempt.arm is not None:
        trait = "valor" if attempt.get("hurried") else trait
        behind = "valor" if attempt.get("hurried") else attempt.arm.behind
    else:
        behind = sheet.behind.get(trait, trait)
    return Term(attempt.fact(trait), _title(trait)), behind in TRAITS and not sheet.values[behind]


def _own(attempt: Attempt) -> tuple[list[Term], list[Term], bool]:
    """One character's rank and modifiers, the target number and its penalties, and whether the rank is 0."""
    task, plan, actor, sheet = attempt.task, attempt.plan, attempt.actor, attempt.sheet
    lines: list[Term] = []
    against = [Term(task.target if type(task.target) is int else attempt.value(task.target), task.versus)]
    if attempt and (prior := attempt.get("prior_e")):
        lines.append(Term(prior, "earlier effect die"))
    modifiers, whens = task.claiming(plan.claims) if plan.claims else task.unclaimed
    for modifier in map(modifiers.__getitem__, attempt.holding(whens)) if whens else modifiers:
        add = sheet.grades.get(modifier.gear, modifier.lacking) if modifier.gear else modifier.add
        if add := add if type(add) is int else attempt.value(add):
            (against if modifier.penalty else lines).append(Term(add, modifier.name))
    others, hasty = [], plan.haste in task.haste
    if bonuses := sheet.lines(task).bonuses:
        for held, bonus in applying(attempt, bonuses):
            others += [bonus.use] if bonus.use else []
            hasty = hasty and not bonus.time
            if bonus.add and (add := attempt.value(bonus.add)):
                lines.append(Term(add, held.quality.name))
    if hasty:
        lines.append(Term(task.haste[plan.haste], "haste"))
    if attempt.target is not None and (incoming := sheet_of(attempt.state, attempt.target).lines(task).incoming):
        for held, bonus in applying(attempt, incoming):
            lines.append(Term(attempt.value(bonus.add), f"their {held.quality.name}"))
    if WEAKENED in actor.conditions:
        lines.append(_WEAKENED)
    if actor.lost and exhausted(attempt.state, actor):
        lines.append(_EXHAUSTED)
    for held, duty in sheet.duties:
        felt = (duty.urge_when or actor.due) and held.mode is URGE and task.id not in duty.spares
        if felt and (attempt.value(duty.urge_when) if duty.urge_when else held.key in actor.due):
            lines.append(Term(-1, f"urge of {held.quality.name}"))
    for boon in boons_for(attempt) if actor.boons else ():
        lines.append(Term(boon.add, boon.name))
    for table in task.circumstances:
        if (term := circumstances.penalty(attempt, table)) is not None and term.value:
            against.append(term)
    rank, hopeless = _rank(attempt, others)
    if plan.struck:
        lines, against[1:] = _unstruck(lines, plan), _unstruck(against[1:], plan)
    lines.insert(0, rank)
    return lines, against, hopeless


def _unstruck(terms: list[Term], plan: Plan) -> list[Term]:
    return [term for term in terms if term.name not in plan.struck]


def _together(attempt: Attempt) -> tuple[list[Term], list[Term], bool]:
    """A group check: the best rank, the highest target number, one member's help and everybody's hindrances."""
    members = [attempt, *joined(attempt)]
    each = [_own(member) for member in members]
    best = max(each, key=lambda own: (not own[2], own[0][0].value))
    helps = max(([term for term in lines[1:] if term.value > 0] for lines, _, _ in each), key=total)
    hindrances: dict[str, int] = {}
    for lines, _, _ in each:
        for term in lines[1:]:
            if term.value < hindrances.get(term.name, 0):
                hindrances[term.name] = term.value
    lines = [best[0][0], *helps, *(Term(value, name) for name, value in hindrances.items())]
    return lines, max((against for _, against, _ in each), key=total), best[2]


def joined(attempt: Attempt) -> list[Attempt]:
    """The same attempt, as each other member of a group check makes it."""
    state = attempt.state
    members = [member for key in attempt.plan.members if (member := state.cast.get(key)) is not None]
    return [
        Attempt(state, member, attempt.task, attempt.targets, attempt.plan) for member in members if member.standing
    ]


def turns_of(attempt: Attempt) -> list[Turn | None]:
    """How strengths and restrictions, its own and its target's, turn the outcome."""
    shifts = attempt.sheet.lines(attempt.task).shifts if attempt.sheet.shifts else []
    for target in attempt.targets:
        if (theirs := sheet_of(attempt.state, target)).shifts:
            shifts = shifts + theirs.lines(attempt.task).incoming_shifts
    found = []
    for attempt.held, shift in shifts:
        if not shift.when or attempt.value(shift.when):
            found.append(shift.to)
    attempt.held = None
    return found


def reckon(attempt: Attempt) -> Reckoning:
    task, plan, options = attempt.task, attempt.plan, attempt.state.options
    lines, against, hopeless = _together(attempt) if plan.members else _own(attempt)
    if plan.added or plan.penalties:
        lines += plan.added
        against += plan.penalties
    bonus = target = 0
    for term in lines:
        bonus += term.value
    for term in against:
        target += term.value
    turns = turns_of(attempt)
    sure = (task.irresistible != "" and attempt.value(task.irresistible) != 0) or _DECISIVE in turns
    check = Check(
        bonus,
        target,
        hopeless or _FAILURE in turns or (task.hopeless != "" and attempt.value(task.hopeless) != 0),
        sure,
        plan.perfect or (task.perfect != "" and attempt.value(task.perfect) != 0),
        options.overskill and task.sort is not MITIGATION and attempt.value(task.overskill) != 0,
        sure or _UP in turns,
        _DOWN in turns,
        options.limit_effect,
    )
    return Reckoning(lines, against, check)


def duration(attempt: Attempt) -> int:
    task, plan = attempt.task, attempt.plan
    if plan.timeless:
        return 0
    length = (
        attempt.value(task.turns) * TURN if task.turns else ticks(plan.haste if plan.haste in task.haste else task.time)
    )
    if attempt.sheet.quickens and (bonuses := attempt.sheet.lines(task).bonuses):
        for _, bonus in applying(attempt, bonuses):
            length = min(length, ticks(bonus.time)) if bonus.time else length
    return length


def rolled(attempt: Attempt) -> bool:
    task = attempt.task
    return task.trait != () and not (task.certain and attempt.value(task.certain))


def forecast(attempt: Attempt) -> Forecast:
    return FORECASTS.get(attempt.task.id, one_roll)(attempt) if rolled(attempt) else one_roll(attempt)


def one_roll(attempt: Attempt) -> Forecast:
    takes = (f"It takes {in_units(length)}.",) if (length := duration(attempt)) else ()
    if not rolled(attempt):
        return Forecast("No roll", working=takes)
    reckoning = reckon(attempt)
    odds = odds_of(reckoning.check)
    chance = dict.fromkeys(Grade, Fraction(0))
    for result, share in odds.chances.items():
        chance[result.grade] += share
    rows = [
        Chance("Decisive success", chance[Grade.DECISIVE], "good"),
        Chance("Qualified success", chance[Grade.QUALIFIED]),
        Chance("Failure", chance[Grade.FAILURE], "bad"),
    ]
    notes = ("Perfect conditions.",) * reckoning.check.perfect + ("It cannot succeed.",) * reckoning.check.hopeless
    return Forecast(percent(1 - chance[Grade.FAILURE]), rows, (*reckoning.working, *notes, *takes))


def usual_bonus(attempt: Attempt) -> int:
    """What a sheet shows for a task: its rank, strengths and restrictions, and gear that helps."""
    bonuses = list(applying(attempt, attempt.sheet.lines(attempt.task).bonuses))
    bonus = _rank(attempt, [each.use for _, each in bonuses if each.use])[0].value
    for attempt.held, each in bonuses:
        bonus += attempt.value(each.add)
    gear = (each.gear for each in attempt.task.modifiers if each.gear and (not each.when or attempt.value(each.when)))
    bonus += sum(attempt.value(each.add) for each in attempt.task.modifiers if each.add == "portent")
    return bonus + sum(attempt.sheet.grades.get(use, 0) for use in gear)

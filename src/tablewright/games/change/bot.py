"""The `rules` bot: it minds a group by rules of thumb. It cannot judge a story, so it never objects or votes."""

from collections.abc import Sequence
from random import Random

from tablewright.engine.log import Seat
from tablewright.engine.offers import Move, Offer, random_move
from tablewright.engine.questions import Json, OneOf
from tablewright.games.change import rolls, traits
from tablewright.games.change.commitments import claims, founders_bonus, invocable
from tablewright.games.change.institutions import COST, devotable, free_points
from tablewright.games.change.state import Contest, Group, Rank, Undertaking, World
from tablewright.games.change.words import words

_MOST_INSTITUTIONS, _MOST_ARENAS = 3, 2
# A difficulty this far above the bonus is beaten six times in ten.
_SAFE_GAP = 4


def advise(world: World, seat: Seat, offers: Sequence[Offer], rng: Random) -> Move:
    group, by_id = world.groups[seat], {offer.id: offer for offer in offers}
    contest = world.contest
    if "ready_made" in by_id:
        return random_move([by_id["ready_made"]], rng)
    if "challenge" in by_id:
        return _take_turn(world, group, by_id, rng)
    if "place" in by_id or "free_hit" in by_id:
        return _pick_row(offers[0], rng)
    assert contest is not None
    if "defend" in by_id:
        return Move("defend", _effort(world, contest, group, rng, 3) | {"aim": rng.choice(words().defences)})
    if "press" in by_id:
        return Move("press", _effort(world, contest, group, rng, 4))
    if "against" in by_id:
        arena = world.arena(contest.arena)
        return Move("against" if rng.random() < (0.7 if arena.founder == seat else 0.4) else "for")
    if "weigh_in" in by_id and (answer := _meddle(world, contest, group, by_id["weigh_in"], rng)):
        return Move("weigh_in", answer)
    if "institution" in by_id and len(group.institutions) < _MOST_INSTITUTIONS:
        return random_move([by_id["institution"]], rng)
    return Move("pass")


def _best(group: Group, count: int, rng: Random, used: Sequence[str] = ()) -> list[str]:
    """A ++ costs least, then a +, which stays usable."""
    cost = {Rank.GREAT: 0, Rank.GOOD: 1, Rank.NEUTRAL: 2}
    ready = sorted(traits.strengths(group, used), key=lambda trait: cost[trait.rank] + rng.random())
    return [trait.id for trait in ready[:count]]


def _claim(world: World, contest: Contest, group: Group, rng: Random) -> tuple[Json, int]:
    """Not every action would fit an Arena, so the bot claims one only half the time."""
    able = claims(world, contest, group.seat)
    if not able or rng.random() < 0.5:
        return {}, 0
    arena, institution = max(able, key=lambda claim: len(claim[0].segments))
    return {"arena": institution.id}, len(arena.segments)


def _effort(world: World, contest: Contest, group: Group, rng: Random, count: int) -> dict[str, Json]:
    invoke = [trait.id for owner, trait in invocable(world, contest) if owner is not group][:2]
    claim, _ = _claim(world, contest, group, rng)
    return {"traits": _best(group, count, rng, contest.used), "invoke": invoke, **claim}


def _take_turn(world: World, group: Group, offers: dict[str, Offer], rng: Random) -> Move:
    unbound = any(not institution.arena for institution in group.institutions)
    if "found_arena" in offers and (not world.arenas or (len(world.arenas) < _MOST_ARENAS and rng.random() < 0.3)):
        return random_move([offers["found_arena"]], rng)
    if "propose" in offers and rng.random() < (0.8 if unbound else 0.2):
        return _propose(world, group, rng)
    regular = traits.spendable(group)
    if len(regular) > COST and not unbound and len(group.institutions) < _MOST_INSTITUTIONS and rng.random() < 0.6:
        great = devotable(group)
        chosen = [*great[2:3], *sorted(regular, key=lambda trait: trait.rank is not Rank.GOOD)][:COST]
        name = _fresh(words().institutions, [i.name for g in world.groups.values() for i in g.institutions], rng)
        return Move("institution", {"name": name, "traits": [trait.id for trait in chosen]})

    claim, arena_bonus = _claim(world, Contest(Undertaking.CHALLENGE, group.seat, world.turn, ""), group, rng)
    flaws = [trait for trait in group.defining if trait is not None and trait.rank is Rank.BAD]
    everything = _best(group, 8, rng)
    if len(flaws) > 1 and len(everything) + arena_bonus + _SAFE_GAP >= rolls.difficulty(rolls.HARD) - 1:
        aim = rng.choice(words().purges)
        return Move("purge", {"target": rng.choice(flaws).id, "aim": aim, "traits": everything, **claim})
    if "attack" in offers and rng.random() < 0.25:
        rival = world.groups[rng.choice([seat for seat in world.order if seat != group.seat])]
        invoke = [trait.id for trait in traits.weaknesses(rival)][:2]
        answer = {"target": rival.seat, "aim": rng.choice(words().attacks), "traits": everything[:3], "invoke": invoke}
        return Move("attack", answer | claim)
    return Move("challenge", _challenge(group, everything, arena_bonus, rng) | claim)


def _challenge(group: Group, ready: list[str], arena_bonus: int, rng: Random) -> dict[str, Json]:
    """The hardest level that it can afford. Help to spare is used to work off a poor trait, by invoking it."""
    greats = len(ready) - len(traits.spendable(group))
    affordable = ready[: greats + rng.randint(1, 2)]
    reach = len(affordable) + arena_bonus + _SAFE_GAP
    level = max(level for level in range(1, 5) if level == 1 or rolls.difficulty(level) <= reach)
    chosen = affordable[: max(greats, rolls.difficulty(level) - arena_bonus - _SAFE_GAP + 1)]
    spare = len(chosen) + arena_bonus + _SAFE_GAP - rolls.difficulty(level) - 1
    poor = [trait.id for trait in traits.weaknesses(group) if trait.rank is Rank.POOR]
    invoke = rng.sample(poor, max(0, min(spare, len(poor), 2)))
    return {"aim": rng.choice(words().aims), "level": level, "traits": chosen, "invoke": invoke}


def _fresh(names: Sequence[str], taken: Sequence[str], rng: Random) -> str:
    return rng.choice([name for name in names if name not in taken] or names)


def _propose(world: World, group: Group, rng: Random) -> Move:
    institution = max(group.institutions, key=lambda institution: free_points(world, institution))
    arena = world.arena(institution.arena) if institution.arena else rng.choice(world.arenas)
    rivals = [segment.id for segment in arena.segments if segment.holder != group.seat and not segment.verb]
    targets = [rng.choice(rivals) if rivals and rng.random() < 0.3 else arena.id]
    targets += [arena.id] * (free_points(world, institution) - 1)
    texts = [segment.text for segment in arena.segments]
    for _ in targets:
        texts.append(_fresh(words().segments, texts, rng))
    parts = [{"target": target, "text": text} for target, text in zip(targets, texts[-len(targets) :], strict=True)]
    return Move("propose", {"institution": institution.id, "parts": parts})


def _meddle(world: World, contest: Contest, group: Group, offer: Offer, rng: Random) -> dict[str, Json]:
    """At most one nudge a Challenge, so that people are not asked again and again."""
    if any(use.by == group.seat for index in contest.open for use in contest.sides[index].uses):
        return {}
    if founders_bonus(world, contest, group.seat):
        return {"founders_bonus": True}
    exposed = [trait.id for owner, trait in invocable(world, contest) if owner is not group]
    if exposed and rng.random() < 0.6 / len(world.order):
        return {"invoke": [rng.choice(exposed)]}
    spare = _best(group, 9, rng, contest.used)
    if len(spare) > 4 and rng.random() < 0.1 and "support" in offer.schema["properties"]:
        return {"support": spare[0]}
    return {}


def _pick_row(offer: Offer, rng: Random) -> Move:
    question = offer.question
    assert isinstance(question, OneOf)
    harmless = [option for option in question.options if option.hint == "empty" or option.hint.startswith("A new")]
    return Move(offer.id, rng.choice(harmless or question.options).id)

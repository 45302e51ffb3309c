"""Founding Arenas, and Adding and Changing their Segments."""

from __future__ import annotations

import re
from functools import partial
from random import Random
from typing import Any

from msgspec import Struct

from tablewright.engine.log import Kind, Ref, Seat, counted, listed, tell
from tablewright.engine.offers import Offer
from tablewright.engine.prompts import ask, window
from tablewright.engine.questions import Form, Json, ListOf, OneOf, Option, Question, Text
from tablewright.engine.refusals import Illegal
from tablewright.games.change import rolls
from tablewright.games.change.aftermath import aftermath
from tablewright.games.change.commitments import STORY_LENGTH, commit, commitment_form
from tablewright.games.change.contests import roll_against, roll_for_the_actor, score, workings
from tablewright.games.change.forecasts import forecast
from tablewright.games.change.institutions import free_points
from tablewright.games.change.naming import NAME_LENGTH
from tablewright.games.change.state import (
    Arena,
    Contest,
    Group,
    Institution,
    Segment,
    Side,
    Source,
    Stance,
    Undertaking,
    Use,
    World,
)
from tablewright.games.change.turns import action
from tablewright.games.change.words import words

_AIM = Text("What does this mean for the region?", STORY_LENGTH, optional=True, lines=2, rule="story")
_FOUNDING_HINT = (
    "An Arena is a custom of the region. It starts as a verb, and can grow into (trade)(by night)(at sea). Each part, "
    "or Segment, then gives you +1 in any Challenge that fits the whole sentence."
)
_PROPOSAL_HINT = (
    "Add a Segment to an Arena's sentence, or change one. Holding any lets you claim +1 for them all. If it comes to "
    "a roll, you choose traits once you know who is against you."
)


class Part(Struct):
    """An Addition, or a Change of `old`."""

    arena: Arena
    old: Segment | None
    text: str


def _unbracketed(text: str) -> str:
    """The sentence supplies each Segment's brackets, but people type them too."""
    found = re.fullmatch(r"\( ?([^() ][^()]*?) ?\)", text)
    return found[1] if found else text


def _institution_question(world: World, group: Group, able: list[Institution]) -> OneOf[Institution]:
    def why_not(institution_id: object) -> Illegal | None:
        for other in group.institutions:
            if other.id == institution_id:
                if other.locked:
                    return Illegal(f"{other.name} cannot act until your next turn has ended.", "proposal_lost")
                if free_points(world, other):
                    return Illegal(f"{other.name} has entered an Arena, and can serve no other.", "bound")
                return Illegal(f"{other.name} has no free point.", "points")
        return None

    options = [Option(i.id, i.name, i, hint=counted(free_points(world, i), "free point")) for i in able]
    return OneOf("With which Institution?", options, initial=options[0].id, why_not=why_not, rule="points")


def _founding_form(world: World, group: Group, able: list[Institution]) -> Form[tuple[Contest, Institution, str]]:
    def make(institution: Institution, verb: str, aim: str) -> tuple[Contest, Institution, str]:
        verb = _unbracketed(verb)
        return Contest(Undertaking.FOUNDING, group.seat, world.turn, f"The Arena ({verb})", aim), institution, verb

    fields: dict[str, Question[Any]] = {
        "institution": _institution_question(world, group, able),
        "verb": Text("Its verb", NAME_LENGTH, ideas=words().verbs, hint="What is done there?", rule="arena"),
        "aim": _AIM,
    }
    return Form("", fields, make)


async def _found(world: World, group: Group, answer: tuple[Contest, Institution, str]) -> None:
    contest, institution, verb = answer
    segment = Segment(world.new_id("s"), verb, group.seat, institution.id, 1, verb=True)
    arena = Arena(world.new_id("a"), group.seat, rolls.FOUNDERS_BONUS, [segment])
    world.arenas.append(arena)
    institution.arena, contest.won = arena.id, True
    founded = (group.ref, " founded the Arena (", segment.ref, ") through ", institution.ref, ".")
    tell(Kind.EVENT, *founded, by=group.seat, rule="arena")
    if contest.aim:
        tell(Kind.STORY, contest.aim, by=group.seat)
    await aftermath(world, group, int(world.options.unopposed_die != "none"), winning=True)


def _proposal_form(world: World, group: Group, able: list[Institution]) -> Form[Any]:
    def reach(institution: Institution) -> list[Arena]:
        return [world.arena(institution.arena)] if institution.arena else world.arenas

    targets: list[Option[tuple[Arena, Segment | None]]] = []
    for arena in world.arenas:
        targets.append(Option(arena.id, f"Add to {arena.sentence}", (arena, None)))
        targets += [Option(s.id, f"Change {'the verb ' * s.verb}({s.text})", (arena, s)) for s in arena.segments]
    part_fields: dict[str, Question[Any]] = {
        "target": OneOf("Where?", targets, initial=targets[0].id),
        "text": Text("The new Segment", NAME_LENGTH, example="by night", hint="How, where or why?"),
    }
    part = Form("", part_fields, lambda target, text: Part(target[0], target[1], _unbracketed(text)))
    most = max(free_points(world, institution) for institution in able)

    def make(institution: Institution, parts: list[Part], aim: str) -> tuple[Contest, Institution, list[Part]]:
        arena, changed = parts[0].arena, [part.old.id for part in parts if part.old is not None]
        if any(part.arena is not arena for part in parts):
            raise Illegal("One proposal stays within one Arena.", "bound")
        if institution.arena not in ("", arena.id):
            raise Illegal(f"{institution.name} has entered another Arena, and can serve no other.", "bound")
        if len(parts) > (free := free_points(world, institution)):
            raise Illegal(f"{len(parts)} Segments need {len(parts)} points; {institution.name} has {free}.", "points")
        if len(set(changed)) < len(changed):
            raise Illegal("A proposal can change each Segment only once.", "proposal")
        title = f"{_sentence_with(arena, parts)}, proposed"
        return Contest(Undertaking.PROPOSAL, group.seat, world.turn, title, aim, arena=arena.id), institution, parts

    def sample(rng: Random) -> Json:
        institution = rng.choice(able)
        arena, count = rng.choice(reach(institution)), rng.randint(1, free_points(world, institution))
        ids = rng.sample([arena.id] * count + [segment.id for segment in arena.segments], count)
        parts = [{"target": target, "text": rng.choice(words().segments)} for target in ids]
        return {"institution": institution.id, "parts": parts}

    fields: dict[str, Question[Any]] = {
        "institution": _institution_question(world, group, able),
        "parts": ListOf("Segments", part, 1, most, hint="Each needs a free point of the Institution", rule="points"),
        "aim": _AIM,
    }
    return Form("", fields, make, sampler=sample)


def _sentence_with(arena: Arena, parts: list[Part]) -> str:
    changed = {part.old.id: part.text for part in parts if part.old is not None}
    texts = [changed.get(s.id, s.text) for s in arena.segments] + [part.text for part in parts if part.old is None]
    return "".join(f"({text})" for text in texts)


async def _take_stances(world: World, contest: Contest, arena: Arena) -> None:
    holders = [seat for seat in world.order if seat != contest.actor and arena.held_by(seat)]

    def declare(seat: Seat, stance: Stance) -> list[Seat]:
        contest.stances[seat] = stance
        tell(Kind.DETAIL, world.groups[seat].ref, f" spoke {stance} it.", by=seat, rule="stance")
        return []

    def moves(seat: Seat) -> list[Offer]:
        if seat in contest.stances:
            return []
        return [
            Offer(stance.value, f"Be {stance} it", partial(declare, seat, stance), rule="stance") for stance in Stance
        ]

    for seat in holders:
        if (standing := world.groups[seat].standing) in ("for", "against"):
            declare(seat, Stance(standing))
    asked = [seat for seat in holders if world.groups[seat].standing == "ask"]
    title = "Holders of Segments take sides"
    await window(title, lambda: asked, moves, passing=lambda seat: "Take no side", standing=False)


async def _propose(world: World, group: Group, answer: tuple[Contest, Institution, list[Part]]) -> None:
    contest, institution, parts = answer
    arena, change = parts[0].arena, any(part.old is not None for part in parts)
    wishes = listed([f"change ({p.old.text}) to ({p.text})" if p.old else f"add ({p.text})" for p in parts])
    sought: list[str | Ref] = [group.ref, " sent ", institution.ref, f" into {arena.sentence}, to ", *wishes, "."]
    tell(Kind.EVENT, *sought, by=group.seat, rule="proposal")
    if contest.aim:
        tell(Kind.STORY, contest.aim, by=group.seat)
    await _take_stances(world, contest, arena)
    opponents = [seat for seat, stance in contest.stances.items() if stance is Stance.AGAINST]
    allies = [group.seat, *(seat for seat, stance in contest.stances.items() if stance is Stance.FOR)]
    against, in_favour = sum(map(arena.held_by, opponents)), sum(map(arena.held_by, allies))
    if not rolls.contested(change, against):
        contest.won = True
        _enact(world, group, institution, parts, "Nobody stood in the way", ())
        await aftermath(world, group, int(world.options.unopposed_die == "both"), winning=True)
        return

    terms = rolls.segment_terms(change, in_favour, against, len(arena.segments) - in_favour - against)
    ours, theirs = ([Use(Source.RULE, term.name, term.value) for term in side if term.value] for side in terms)
    contest.sides, contest.open = [Side(group.seat, uses=ours), Side("", "The Arena", theirs)], (0,)
    chosen = await ask(
        group.seat,
        "press",
        lambda: commitment_form(world, contest, group.seat, "Press your case"),
        verb="Press it",
        forecast=partial(forecast, world, contest, group.seat),
    )
    commit(world, contest, group.seat, chosen)
    total = await roll_for_the_actor(world, contest)
    verdict = await roll_against(world, contest, total, (opponents or [group.seat])[0], "The Arena's die")
    if verdict.actor_wins:
        _enact(world, group, institution, parts, f"They carried it, {score(contest)}", workings(world, contest))
        await aftermath(world, group, 1, winning=True)
    else:
        institution.locked = world.one_turn(group.seat)
        rebuff = (f"The Arena held, {score(contest, 1)}, and ", institution.ref, " withdrew for a time.")
        tell(Kind.EVENT, *rebuff, by=group.seat, rule="proposal_lost", working=workings(world, contest))
        await aftermath(world, group, rolls.losing_dice(verdict.margin), winning=False)


def _enact(
    world: World, group: Group, institution: Institution, parts: list[Part], how: str, why: tuple[str, ...]
) -> None:
    arena = parts[0].arena
    institution.arena = arena.id
    for part in parts:
        made = max(segment.made for segment in arena.segments) + 1
        new = Segment(world.new_id("s"), part.text, group.seat, institution.id, made)
        if (old := part.old) is None:
            arena.segments.append(new)
            continue
        arena.segments[arena.segments.index(old)], new.verb = new, old.verb
        freed = next(i for i in world.groups[old.holder].institutions if i.id == old.institution)
        freed.resting.append(world.one_turn(old.holder))
        if old.verb and arena.bonus:
            arena.bonus = 0
            tell(Kind.DETAIL, "With its verb gone, the Arena owed nothing to its founders.", rule="founder")
    tell(Kind.EVENT, f"{how}. The Arena now read {arena.sentence}.", by=group.seat, rule="proposal", working=why)


def arena_offers(world: World, group: Group) -> list[Offer]:
    able = [institution for institution in group.institutions if free_points(world, institution)]
    offers = []
    if unbound := [institution for institution in able if not institution.arena]:
        offers.append(
            Offer(
                "found_arena",
                "Found an Arena",
                partial(action, world, group, _found),
                partial(_founding_form, world, group, unbound),
                hint=_FOUNDING_HINT,
                rule="arena",
                weight=1 if len(world.arenas) < 3 else 0.1,
            )
        )
    if able and world.arenas:
        offers.append(
            Offer(
                "propose",
                "Shape an Arena",
                partial(action, world, group, _propose),
                partial(_proposal_form, world, group, able),
                hint=_PROPOSAL_HINT,
                verb="Propose it",
                rule="proposal",
            )
        )
    return offers

"""Making a character. Every step is stored as it is taken, so a half-made one is never lost."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from tablewright.engine.log import Kind, Seat
from tablewright.engine.offers import Offer, Role
from tablewright.engine.questions import Flag, Form, Number, OneOf, Option, Question, Text, labelled
from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles import whereabouts
from tablewright.games.knights_and_rifles.catalogue.shelves import ANCESTRIES, EXPERTISES, WEAPONS
from tablewright.games.knights_and_rifles.characters import legality
from tablewright.games.knights_and_rifles.characters.figures import family
from tablewright.games.knights_and_rifles.characters.qualities import Quality
from tablewright.games.knights_and_rifles.characters.samples import DETERMINATION, become_sample, samples
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of
from tablewright.games.knights_and_rifles.damage import timers
from tablewright.games.knights_and_rifles.damage.restrictions import held_as, hold, holding, release
from tablewright.games.knights_and_rifles.state import (
    GM,
    TRAITS,
    Build,
    Campaign,
    Character,
    Held,
    Mode,
    Rerolls,
    Side,
    Source,
    Stage,
)
from tablewright.games.knights_and_rifles.whereabouts import say

QUICK_BUILDS = {
    "rogue": {"valor": 2, "wits": 3, "spirit": 2},
    "scholar": {"valor": 1, "wits": 3, "spirit": 3},
    "warrior": {"valor": 4, "wits": 1, "spirit": 2},
    "wizard": {"valor": 1, "wits": 1, "spirit": 2, "might": 4, "ward": 2},
}
MOST_QUALITIES, MOST_RANK = 40, 12
_RARELY_PICKED = ("acquired", "extraordinary", "vehicles")


def edit(
    key: str,
    who: Character,
    label: str,
    run: Callable[..., None],
    fields: Callable[[], dict[str, Question[Any]]],
    **more: Any,
) -> Offer:
    """A form about one character, whose answers are given to `run` by name."""
    return Offer(
        f"{key}:{who.id}", label, lambda answer: run(**answer), lambda: Form("", fields(), dict), Role.EDIT, **more
    )


def note(state: Campaign, who: Character, words: str) -> None:
    say(state, who, words, kind=Kind.EDIT)


def with_ancestry(build: Build, key: str) -> Build:
    """Its free strengths and fixed restrictions take the place of the last one's. A home town stays."""
    ancestry = ANCESTRIES[key]
    picks = (*ancestry.free_strengths, *ancestry.one_free_of[:1], *ancestry.fixed_restrictions)
    free = [Held(pick.id, pick.focus, pick.levels, Source.FREE) for pick in picks]
    keys = {held.key for held in free}
    kept = (
        held
        for held in build.qualities
        if (held.source is not Source.FREE or held.id == "area-knowledge") and held.key not in keys
    )
    return replace(build, ancestry=key, qualities=(*kept, *free))


def newcomer(seat: Seat, number: int) -> Character:
    home = Held("area-knowledge", "home town", source=Source.FREE)
    build = with_ancestry(Build(2, 3, 2, qualities=(home,)), Build().ancestry)
    return Character(seat, f"Player {number}", build, seat, Side.PARTY, Stage.BUILDING, determination=DETERMINATION)


def succeed(state: Campaign, seat: Seat) -> Character:
    """A newcomer takes the place of the seat's character."""
    old, who = state.cast[seat], newcomer(seat, state.seats.index(seat))
    who.predecessors, state.cast[seat] = old.predecessors + (old.stage is not Stage.BUILDING), who
    return who


def enter_play(state: Campaign, who: Character) -> None:
    who.stage, who.free_at = Stage.PLAYING, state.clock
    who.due = [
        held.key for held, duty in sheet_of(state, who).duties if {"day_begins", "session_begins"} & set(duty.begins)
    ]
    timers.start_day(state, who)
    if who.at is None:
        whereabouts.place(state, who)
        whereabouts.look_around(state)


def owed(state: Campaign, who: Character) -> list[Offer]:
    def finish() -> None:
        enter_play(state, who)
        say(state, who, " joins the party.")

    def take(key: str) -> None:
        become_sample(who, key)
        finish()

    def ask() -> OneOf[str]:
        taken = {other.name for other in state.cast.values() if other is not who}
        ready = [pair for pair in samples().items() if pair[1].name not in taken] or list(samples().items())
        ready.sort(key=lambda pair: abs(pair[1].period.order - state.options.period.order))
        return OneOf(
            "Who?",
            [Option(key, each.name, key, hint=f"{each.period.capitalize()}. {each.about}") for key, each in ready],
        )

    offers = [
        Offer(
            "ready_made",
            "Take a ready-made character",
            take,
            ask,
            verb="Play them",
            hint="Or build your own, on your sheet.",
        )
    ]
    if legality.may_play(state, who):
        offers.append(Offer("finish", "Play as built", finish))
    return offers


def quality_options(known: Mapping[str, Quality], restriction: bool | None) -> list[Option[Quality]]:
    def label(quality: Quality) -> str:
        return quality.name + (f" ({quality.cost} picks)" if quality.cost > 1 else "")

    qualities = sorted(known.values(), key=lambda each: (each.group in _RARELY_PICKED, each.group, each.name))
    return [
        Option(each.id, label(each), each, hint=f"{each.text} {each.narrative}".strip(), group=each.group.capitalize())
        for each in qualities
        if restriction in (None, each.restriction)
    ]


def take_quality(state: Campaign, who: Character, quality: Quality, source: Source) -> Held:
    """A second time adds a level, or another focus to be chosen."""
    new = holding(state, quality.id, source=source)
    if source is Source.DISTINGUISHING:
        ancestry = ANCESTRIES[who.build.ancestry]
        new = replace(
            new,
            focus=next((pick.focus for pick in (*ancestry.restrictions, *ancestry.strengths) if pick.id == new.id), ""),
        )
    if (old := held_as(who, new.key)) is not None:
        if quality.focus and not old.focus:
            raise Illegal(f"Choose the {quality.focus} of the first {quality.name} before taking another.", "picks")
        if old.levels >= quality.levels:
            raise Illegal(f"{who.name} cannot take {quality.name} again.", "picks")
        distinguished = source is Source.DISTINGUISHING and old.source is Source.FREE
        new = replace(old, levels=old.levels + 1, source=source if distinguished else old.source)
    elif len(who.build.qualities) >= MOST_QUALITIES:
        raise Illegal(f"A character has {MOST_QUALITIES} strengths and restrictions at most.")
    hold(who, new)
    return new


def focus_question(state: Campaign, held: Held) -> Question[str]:
    quality, label = held.quality, held.quality.focus.capitalize()
    if quality.any_focus:
        return Text(label, 40, optional=True, initial=held.focus, ideas=quality.foci)
    if quality.focus == "task":
        names = {key: task.name for key, task in state.all_tasks().items() if task.trait and task.listed}
    elif quality.focus == "weapon":
        names = {
            family(each.id): each.name.partition(" (")[0] for each in WEAPONS.rows if each.kind in ("weapon", "shield")
        }
    elif quality.focus == "expertise":
        names = {each.key: each.name for each in EXPERTISES.rows}
    elif quality.focus in ("strength", "restriction"):
        names = {key: each.name for key, each in state.all_qualities().items() if each.kind == quality.focus}
    else:
        names = {focus: focus.replace("-", " ").capitalize() for focus in quality.foci}
    return OneOf(label, labelled(dict(sorted(names.items(), key=lambda pair: pair[1]))), True, held.focus or None)


def _tuning(state: Campaign, who: Character, held: Held, free_hand: bool) -> Offer | None:
    quality = held.quality
    open_focus = bool(quality.focus) and (free_hand or not held.focus)
    open_mode = quality.duty is not None and (free_hand or held.temporary)
    if not (free_hand or open_focus or open_mode):
        return None

    def fields() -> dict[str, Question[Any]]:
        found: dict[str, Question[Any]] = {"focus": focus_question(state, held)} if open_focus else {}
        if open_mode:
            modes = [
                Option("urge", "Urge", Mode.URGE, hint="−1 to all tasks while it is unmet"),
                Option("breakdown", "Breakdown", Mode.BREAKDOWN, hint="Resist breakdown when it is missed"),
            ]
            found["mode"] = OneOf("How does it weigh on you?", modes, True, held.mode.value)
        if free_hand and quality.levels > 1:
            found["levels"] = Number("Levels", 1, quality.levels, held.levels)
        return found | ({"remove": Flag("Remove it")} if free_hand else {})

    def run(focus: str | None = None, mode: Mode | None = None, levels: int = 0, remove: bool = False) -> None:
        new = replace(held, focus=focus or held.focus, mode=mode or held.mode, levels=levels or held.levels)
        if remove:
            release(who, held)
        elif new.key != held.key and held_as(who, new.key) is not None:
            raise Illegal(f"{who.name} has {new.name} already.", "picks")
        else:
            who.build = replace(
                who.build, qualities=tuple(new if each is held else each for each in who.build.qualities)
            )
            who.due = [new.key if key == held.key else key for key in who.due]
            for timer in who.timers:
                timer.held = new.key if timer.held == held.key else timer.held
        note(state, who, f" gives up {held.name}." if remove else f" has {new.name}.")

    return edit(f"quality:{held.key}", who, held.name, run, fields, hint=quality.text, verb="Save")


def _picking(state: Campaign, who: Character, restriction: bool) -> Offer:
    kind, building = "restriction" if restriction else "strength", who.stage is Stage.BUILDING

    def fields() -> dict[str, Question[Any]]:
        ancestry, book = ANCESTRIES[who.build.ancestry], state.all_qualities()
        names = [book[pick.id].name for pick in (ancestry.restrictions if restriction else ancestry.strengths)]
        flag = Flag("It is the distinguishing one", hint=f"{ancestry.name} have one more, from: {', '.join(names)}.")
        special: dict[str, Question[Any]] = {"distinguishing": flag} if building else {}
        return {"which": OneOf(kind.capitalize(), quality_options(state.all_qualities(), restriction)), **special}

    def run(which: Quality, distinguishing: bool = False) -> None:
        source = Source.DISTINGUISHING if distinguishing else Source.PICKED if building else Source.GAINED
        note(state, who, f" takes {take_quality(state, who, which, source).name}.")

    return edit(kind, who, f"Add a {kind}", run, fields, verb="Add", rule="picks")


def _details(state: Campaign, who: Character, seat: Seat) -> Offer:
    def fields() -> dict[str, Question[Any]]:
        found: dict[str, Question[Any]] = {
            "name": Text("Name", 40, initial=who.name),
            "about": Text(
                "Who they are", 1000, optional=True, lines=4, initial=who.about, readers=(GM,) if who.secret else None
            ),
            "languages": Text(
                "Languages", 200, optional=True, initial=", ".join(who.languages), hint="With commas between them."
            ),
            "rerolls": OneOf(
                "Offer to roll again for Determination",
                labelled({each: each.capitalize() for each in Rerolls}),
                True,
                who.rerolls.value,
            ),
        }
        return found | ({"age": Number("Age", 0, 9999, who.age)} if seat == GM or who.stage is Stage.BUILDING else {})

    def run(name: str, about: str, languages: str, rerolls: Rerolls | None, age: int | None = None) -> None:
        who.name, who.about, who.rerolls, who.age = name, about, rerolls or who.rerolls, who.age if age is None else age
        who.languages = [word for each in languages.split(",") if (word := each.strip())]
        note(state, who, "'s details are changed.")

    return edit("details", who, "Name and details", run, fields, verb="Save", writes=lambda answer: f"details:{who.id}")


def _traits(state: Campaign, who: Character) -> list[Offer]:
    def fields() -> dict[str, Question[Any]]:
        ancestries = [Option(each.id, each.name, each.id) for each in ANCESTRIES.rows]
        ranks: dict[str, Question[Any]] = {
            trait: Number(trait.title(), 0, MOST_RANK, getattr(who.build, trait)) for trait in TRAITS
        }
        return {**ranks, "ancestry": OneOf("Ancestry", ancestries, True, who.build.ancestry)}

    def run(ancestry: str | None = None, **ranks: Any) -> None:
        who.build = replace(who.build, **ranks)
        if ancestry and ancestry != who.build.ancestry:
            who.build = with_ancestry(who.build, ancestry)
            note(state, who, f" is one of the {ANCESTRIES[ancestry].name}.")
        said = [f"{trait.title()} {rank}" for trait in TRAITS if (rank := getattr(who.build, trait))]
        note(state, who, f" has {', '.join(said) or 'no ranks'}.")

    def quick(which: str) -> None:
        run(**dict.fromkeys(TRAITS, 0) | QUICK_BUILDS[which])  # type: ignore[arg-type]

    builds = labelled({key: key.title() for key in QUICK_BUILDS})
    return [
        edit("traits", who, "Traits and ancestry", run, fields, verb="Save", rule="traits"),
        edit("quick", who, "Quick build", quick, lambda: {"which": OneOf("Which?", builds)}),
    ]


def _birthright(state: Campaign, who: Character) -> list[Offer]:
    """The choice that an ancestry leaves between free strengths."""
    picks = {pick.id: pick for pick in ANCESTRIES[who.build.ancestry].one_free_of}

    def run(which: str) -> None:
        new = Held(which, picks[which].focus, picks[which].levels, Source.FREE)
        kept = (
            held
            for held in who.build.qualities
            if held.key != new.key and not (held.source is Source.FREE and held.id in picks)
        )
        who.build = replace(who.build, qualities=(*kept, new))
        note(state, who, f" is born {new.name}.")

    def fields() -> dict[str, Question[Any]]:
        known = state.all_qualities()
        return {"which": OneOf("Which?", [Option(key, known[key].name, key, hint=known[key].text) for key in picks])}

    return (
        [edit("birthright", who, "Choose the free strength", run, fields, verb="Save", rule="picks")] if picks else []
    )


def _forms(state: Campaign, who: Character) -> list[Offer]:
    """Alternate Form: a copy of this sheet, which the GM can then turn to and change."""

    def add() -> None:
        who.forms = [*who.forms, who.build]
        note(state, who, " has another form.")

    def turn() -> None:
        who.build, *who.forms = [*who.forms, who.build]
        note(state, who, " shows another form.")

    offers = [Offer(f"form:{who.id}", "Turn to the next form", turn, role=Role.EDIT)] if who.forms else []
    if sheet_of(state, who).can("forms") > len(who.forms):
        offers.append(Offer(f"add_form:{who.id}", "Add a form, as a copy of this one", add, role=Role.EDIT))
    return offers


def edits(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
    free_hand = seat == GM or who.stage is Stage.BUILDING
    offers = [_details(state, who, seat)]
    if free_hand:
        offers += [*_traits(state, who), _picking(state, who, True), _picking(state, who, False), *_forms(state, who)]
        offers += _birthright(state, who)
    offers += [offer for held in who.build.qualities if (offer := _tuning(state, who, held, free_hand)) is not None]
    if who.seat and who.dead:

        def again() -> None:
            succeed(state, who.seat)
            state.plans.pop(who.seat, None)
            note(state, who, "'s player makes a new character.")

        offers.append(Offer(f"anew:{who.id}", "Make a new character", again, role=Role.EDIT))
    return offers

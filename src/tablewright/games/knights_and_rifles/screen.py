"""The GM's edits: who is on stage, the scene's circumstances, and corrections to anybody."""

from __future__ import annotations

from typing import Any

from msgspec.structs import replace

from tablewright.engine.log import Kind, Seat, tell
from tablewright.engine.offers import Offer, Role
from tablewright.engine.places import Point, Position
from tablewright.engine.questions import Flag, Form, Number, OneOf, Option, Question, Text, labelled
from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles import maps, options, scenes, whereabouts
from tablewright.games.knights_and_rifles.catalogue.cast import Attack, Npc
from tablewright.games.knights_and_rifles.catalogue.rows import RowKind
from tablewright.games.knights_and_rifles.catalogue.shelves import NPCS
from tablewright.games.knights_and_rifles.characters import legality, wealth
from tablewright.games.knights_and_rifles.characters.builder import edit
from tablewright.games.knights_and_rifles.characters.samples import npc_build, sample_build, samples
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of, stamina
from tablewright.games.knights_and_rifles.state import (
    GM,
    Boon,
    Build,
    Campaign,
    Character,
    Condition,
    Held,
    Side,
    Source,
    Stage,
)
from tablewright.games.knights_and_rifles.tasks import adjusting, circumstances
from tablewright.games.knights_and_rifles.tasks.planning import Fields
from tablewright.games.knights_and_rifles.vehicles import crew
from tablewright.games.knights_and_rifles.whereabouts import say

MOST_AT_ONCE, MOST_BOONS = 50, 20
ADJUSTABLE = (
    *("wealth", "size", "move", "defense", "parry", "caution", "resolve", "weave", "shadow", "sentry", "armor"),
    *("impression", "presence", "stamina", "serious_wound", "serious_trauma", "max_lift", "max_load"),
)
_SIDES = labelled({side: side.capitalize() for side in Side})


def _form(key: str, label: str, run: Any, fields: Any, **more: Any) -> Offer:
    return Offer(key, label, lambda answer: run(**answer), lambda: Form("", fields(), dict), Role.EDIT, **more)


def _arrival(secret: bool = False) -> Fields:
    return {
        "count": Number("How many", 1, MOST_AT_ONCE, 1, usual={1: "1", 2: "2", 3: "3", 5: "5"}),
        "side": OneOf("Side", _SIDES, True, Side.FOES.value),
        "secret": Flag("Keep them secret for now", secret, hint="They take no part until you show them."),
        "oblivious": Flag("They have not noticed the party"),
    }


def bring_on(
    state: Campaign, name: str, build: Build, count: int, side: Side | None, secret: bool, oblivious: bool
) -> list[Character]:
    """Several are numbered on from those of that name who are there already."""
    there = sum(each.name == name or each.name.rpartition(" ")[0] == name for each in state.cast.values())
    added = []
    for number in range(there + 1, there + count + 1):
        who = scenes.enter(state, f"{name} {number}" if count > 1 or there else name, build, side or Side.FOES, secret)
        who.conditions = [Condition.OBLIVIOUS] * oblivious
        added.append(who)
    whereabouts.look_around(state)
    for who in added:
        say(state, who, " enters the scene.", kind=Kind.DETAIL)
    return added


def _adding(state: Campaign) -> list[Offer]:
    def ask_npc() -> Fields:
        rows = sorted(
            {**NPCS, **state.world.npcs}.values(),
            key=lambda npc: (npc.table != "generic", abs(npc.period.order - state.options.period.order)),
        )
        kinds: list[Option[tuple[str, Npc | str]]] = [
            Option(npc.id, f"{npc.name} ({npc.table.replace('-', ' ')})", (npc.name, npc)) for npc in rows
        ]
        kinds += [Option(key, f"{each.name} (a hero)", (each.name, key)) for key, each in samples().items()]
        return {"kind": OneOf("Who?", kinds), "name": Text("Name", 36, optional=True), **_arrival()}

    def add_npc(kind: tuple[str, Npc | str], name: str, **arrival: Any) -> None:
        usual, source = kind
        bring_on(
            state, name or usual, sample_build(source) if isinstance(source, str) else npc_build(source), **arrival
        )

    def ask_own() -> Fields:
        figures = {
            "active": ("Valor, Wits and Spirit", 1),
            "passive": ("Defense, Parry, Caution and Resolve", 8),
            "armor": ("Armor", 8),
        }
        figures |= {"stamina": ("Stamina", 9), "serious": ("Serious threshold", 6), "precision": ("Precision", 3)}
        figures |= {
            "impact": ("Impact", 4),
            "damage": ("Damage, or 0 for no weapon", 4),
            "range": ("Range, or 0 for melee", 0),
        }
        numbers = {
            key: Number(label, int(key in ("stamina", "serious")), 999, usual, usual={usual: str(usual)})
            for key, (label, usual) in figures.items()
        }
        return {
            "name": Text("Name", 36, example="Cellar door"),
            "thing": Flag("It is an object"),
            **numbers,
            **_arrival(),
        }

    def add_own(name: str, thing: bool, count: int, side: Side | None, secret: bool, oblivious: bool, **n: int) -> None:
        attack = Attack("Weapon", n["precision"], n["impact"], n["damage"], n["range"] or 3, n["range"] > 0)
        figures: dict[str, Any] = {key: n[key] for key in ("active", "passive", "armor", "stamina", "serious")}
        npc = Npc(
            id="own/own",
            name=name,
            kind=RowKind.NPC,
            critical=n["serious"] + 4,
            parry=n["passive"],
            attacks=(attack,) * (n["damage"] > 0 and not thing),
            **figures,
        )
        build = npc_build(npc)
        if thing:
            build = replace(
                build,
                thing=True,
                wits=0,
                spirit=0,
                keywords=("full",),
                qualities=(Held("no-rest", source=Source.FREE),),
            )
        bring_on(state, name, build, count, Side.BYSTANDERS if thing else side, secret, oblivious)

    return [
        _form("add_npc", "Add NPCs", add_npc, ask_npc, verb="Add"),
        _form("add_figure", "Add an NPC or object by its figures", add_own, ask_own, verb="Add"),
    ]


def _scene(state: Campaign) -> list[Offer]:
    def ask() -> Fields:
        fields: Fields = {
            "title": Text("Scene", 80, optional=True, initial=state.title, hint="Another title begins a new scene."),
            "narration": Text("What everybody sees", 2000, optional=True, lines=4, initial=state.narration),
        }
        for table in circumstances.OF_THE_SCENE:
            fields[table] = OneOf(
                circumstances.title(table), circumstances.choices(table), True, state.levels.get(table)
            )
        return fields | {"dirty": Flag("Dirty surroundings", state.dirty, hint="Wounds may fester without first aid.")}

    def run(title: str, narration: str, dirty: bool, **levels: str | None) -> None:
        if title and title != state.title:
            scenes.new_chapter(state, title, narration)
        elif narration and narration != state.narration:
            tell(Kind.STORY, narration, by=GM)
        else:
            tell(Kind.EDIT, "The circumstances of the scene are set.", by=GM)
        state.narration, state.dirty = narration, dirty
        kept = {table: row for table, row in state.levels.items() if table not in levels}
        state.levels = kept | {table: row for table, row in levels.items() if row}

    def set_options(**answers: Any) -> None:
        state.options = options.changed(state.options, **answers)
        tell(Kind.EDIT, "The table's options are changed.", by=GM)

    def autopilot() -> None:
        state.screen.autopilot = not state.screen.autopilot
        tell(Kind.EDIT, f"The bot {'fights' if state.screen.autopilot else 'no longer fights'} for the NPCs.", to=(GM,))

    return [
        _form("scene", "Scene and circumstances", run, ask, verb="Save", writes=lambda answer: "scene"),
        _form("options", "Table options", set_options, lambda: options.fields(state.options), verb="Save"),
        Offer(
            "autopilot",
            "Fight for the NPCs myself" if state.screen.autopilot else "Let the bot fight for all NPCs",
            autopilot,
            role=Role.EDIT,
        ),
    ]


def _correcting(state: Campaign, who: Character) -> Offer:
    def ask() -> Fields:
        most = sheet_of(state, who).values["stamina"]
        fields: Fields = {
            "stamina_left": Number("Stamina", 0, most, stamina(state, who)),
            "determination": Number("Determination", 0, 99, who.determination),
            **{each.value: Flag(each.capitalize(), each in who.conditions) for each in Condition},
            "height": Number("Metres above the ground", 0, 99_999, who.height, usual={0: "On the ground"}),
        }
        if state.map is None:
            fields["along"] = Number(
                "Metres along the field", -999_999, 999_999, who.along, usual={0: "0", scenes.USUAL_GAP: "10"}
            )
        fields["value"] = OneOf(
            "Change a value for good", labelled({each: each.replace("_", " ").title() for each in ADJUSTABLE}), True
        )
        fields["by"] = Number("By", -99, 99, 0, usual={-1: "−1", 1: "+1"})
        if not who.seat:
            fields["side"] = OneOf("Side", _SIDES, True, who.side.value)
        return fields

    def run(
        stamina_left: int,
        determination: int,
        height: int,
        value: str | None,
        by: int,
        along: int = 0,
        side: Side | None = None,
        **flags: bool,
    ) -> None:
        who.lost, who.determination = sheet_of(state, who).values["stamina"] - stamina_left, determination
        who.conditions, who.height, who.side = (
            [Condition(name) for name, on in flags.items() if on],
            height,
            side or who.side,
        )
        who.along = who.along if state.map is not None else along
        if value and by:
            wealth.adjust(who, value, by)
        whereabouts.look_around(state)
        say(
            state,
            who,
            f" is corrected: Stamina {stamina(state, who)}, {', '.join(who.conditions) or 'in no special state'}.",
            kind=Kind.CORRECTION,
        )

    return edit("correct", who, f"Correct {who.name}", run, ask, verb="Save", writes=lambda answer: f"correct:{who.id}")


def _lines(state: Campaign, who: Character) -> Offer:
    def ask() -> Fields:
        tasks = sorted((task for task in state.all_tasks().values() if task.trait), key=lambda task: task.name)
        return {
            "name": Text("Name of the line", 40, example="high ground"),
            "add": Number(
                "Its value", -30, 30, 0, usual=adjusting.USUAL_LINES, hint="0 takes the line of that name away."
            ),
            "task": OneOf("Only for", [Option(task.id, task.name, task.id) for task in tasks], True),
            "lasts": Flag("It lasts, and is not spent by one roll"),
        }

    def run(name: str, add: int, task: str | None, lasts: bool) -> None:
        who.boons = [boon for boon in who.boons if boon.name != name][-MOST_BOONS:] + [
            Boon(name, add, (task,) if task else (), lasts=lasts)
        ] * bool(add)
        say(state, who, f" has {add:+} for {name}." if add else f" no longer has a line for {name}.", kind=Kind.EDIT)

    return edit("line", who, "Give a bonus or penalty", run, ask, verb="Save")


def _allowing(state: Campaign, who: Character) -> Offer:
    def allow() -> None:
        who.allowed = [each.text for each in legality.problems(state, who)]
        say(state, who, "'s build is allowed by the GM.", kind=Kind.CORRECTION)

    return Offer(f"allow:{who.id}", f"Allow {who.name} as built", allow, role=Role.EDIT)


def _about_chosen(state: Campaign, who: Character) -> list[Offer]:
    def notes(text: str) -> None:
        who.notes = text
        say(state, who, "'s secret notes are changed.", kind=Kind.EDIT, hidden=True)

    def show() -> None:
        say(
            state,
            who,
            " is hidden from the players." if not who.secret else " is shown to the players.",
            kind=Kind.EDIT,
            hidden=True,
        )
        who.secret = not who.secret
        whereabouts.look_around(state)
        if not whereabouts.unseen(state, who):
            tell(Kind.EVENT, who.ref, " appears.", reveals=True)

    def remove() -> None:
        say(state, who, " leaves the scene.", kind=Kind.EDIT)
        scenes.leave(state, who)

    def put(at: Position) -> None:
        who.at, who.aboard = (at[0], at[1]), ""
        crew.keep_together(state)
        whereabouts.look_around(state)
        say(state, who, f" is put at {maps.square_name(who.at)}.", kind=Kind.EDIT)

    def ask_notes() -> Fields:
        return {"text": Text("Only you see these", 2000, optional=True, lines=5, initial=who.notes, readers=(GM,))}

    offers = [
        edit("notes", who, "Secret notes", notes, ask_notes, verb="Save", writes=lambda answer: f"notes:{who.id}")
    ]
    if who.stage is Stage.BUILDING:
        return offers
    offers += [_correcting(state, who), _lines(state, who)]
    if (board := state.map) is not None:
        here = [("Where they are", who.at or (0, 0))]
        offers.append(
            edit("put", who, "Put on a square", put, lambda: {"at": Point("Where?", board.bounds, lambda: here)})
        )
    if not who.seat:
        offers.append(
            Offer(
                f"show:{who.id}", "Show to the players" if who.secret else "Hide from the players", show, role=Role.EDIT
            )
        )
        offers.append(Offer(f"remove:{who.id}", "Remove from the scene", remove, role=Role.EDIT))
    return offers


def _lay_map(state: Campaign, board: maps.Map | None, fog: maps.Fog, another: bool) -> None:
    """Whoever the last map hid from the players stays a secret. The GM's dead are left behind, unless carried."""
    borne = {who.grip.on for who in state.cast.values() if who.grip is not None}
    for who in list(state.cast.values()) if another else ():
        who.secret = who.secret or (whereabouts.unseen(state, who) and "met" not in who.marks)
        if who.dead and who.side is not Side.PARTY and not (who.seat or who.aboard or who.id in borne):
            scenes.leave(state, who)
    state.map, state.fog = board, fog
    doors = {door.id: door for door in board.doors} if board is not None and not another else {}
    state.locks = {
        key: doors[key].security for key in state.locks if key in doors and doors[key].state is maps.DoorState.LOCKED
    }
    if another:
        cast = [who for who in state.cast.values() if who.stage is not Stage.BUILDING]
        for who in cast:
            who.at, who.along = None, 0 if who.side is Side.PARTY else scenes.USUAL_GAP
        for who in cast:
            whereabouts.place(state, who)
        crew.keep_together(state)
    whereabouts.look_around(state)


def edits(state: Campaign) -> list[Offer]:
    def choose(who: Character) -> None:
        state.screen.chosen = who.id

    def anybody() -> Question[Character]:
        return OneOf("Whom?", [Option(each.id, each.name, each) for each in state.cast.values()])

    def clear_away() -> None:
        if not (fallen := [who for who in state.cast.values() if not who.seat and not who.standing]):
            raise Illegal("None of yours is down.")
        for who in fallen:
            say(state, who, " leaves the scene.", kind=Kind.EDIT)
            scenes.leave(state, who)

    offers = [Offer("select", "Choose whom to play and edit", choose, anybody, Role.EDIT, verb="Choose")]
    offers += [adjusting.adjusting(state, seat) for seat in state.plans]
    building = (each for each in state.cast.values() if each.stage is Stage.BUILDING)
    offers += [_allowing(state, each) for each in building if not legality.may_play(state, each)]
    offers += [
        *_adding(state),
        *_scene(state),
        Offer("clear_away", "Clear away the fallen", clear_away, role=Role.EDIT),
    ]
    if (who := state.played_by(GM)) is not None:
        offers += _about_chosen(state, who)
    return offers + maps.offers.edits(
        state.map, state.fog, lambda board, fog, another: _lay_map(state, board, fog, another)
    )


def seat_name(state: Campaign, seat: Seat) -> str:
    return "GM" if seat == GM else state.cast[seat].name

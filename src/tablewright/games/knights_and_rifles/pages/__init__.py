"""The pages of Knights + Rifles: the scene and its map, a sheet, and the GM's screen."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from hashlib import blake2b
from itertools import islice
from pathlib import Path
from typing import Any

from markupsafe import Markup
from msgspec import msgpack
from msgspec.structs import replace

from tablewright.engine.log import Entry, Kind
from tablewright.games.knights_and_rifles import maps
from tablewright.games.knights_and_rifles.battle import movement
from tablewright.games.knights_and_rifles.catalogue.shelves import ANCESTRIES, CIRCUMSTANCES
from tablewright.games.knights_and_rifles.characters import legality
from tablewright.games.knights_and_rifles.characters.builder import QUICK_BUILDS
from tablewright.games.knights_and_rifles.damage.timers import time_of_day
from tablewright.games.knights_and_rifles.maps.squares import UNIT
from tablewright.games.knights_and_rifles.pages import chart, desk, paper, portraits, routes, tale, tiles, traffic
from tablewright.games.knights_and_rifles.pages.portraits import Glance
from tablewright.games.knights_and_rifles.state import BUILDING, GM, Build, Campaign, Character, Plan
from tablewright.games.knights_and_rifles.tasks.reckoning import forecast
from tablewright.games.knights_and_rifles.tasks.undertaking import allowed, attempt_of
from tablewright.web.kit import OPEN_FLOOR, Billing, Pages, Region, Scene, Section, Sheet

# So many of those to act next are named above the map.
_NEXT_UP = 12
_PRINTED_NPCS, _KEYED = 12, 24
_WAYS = [(way.value, way) for way in movement.Way]
_SCREEN_TOOLS = (
    *("scene", "add_figure", "autopilot", "clear_away", "options"),
    *("map.ready", "map.new", "map.import", "map.settings", "map.remove"),
)


class CampaignPages(Pages):
    folder = Path(__file__).parent
    stylesheets = ("knights.css", "desk.css")
    scripts = ("field.js", "desk.js")
    elsewhere = desk.MOVES
    host_plays = "the GM"
    cover = "cover.svg"
    retelling = tale.RETELLING
    ink = "#2d4a73"

    def __init__(self) -> None:
        super().__init__()
        self._templates.globals.update(
            square_name=maps.square_name, ancestries=ANCESTRIES, limits=legality, quick_builds=QUICK_BUILDS
        )

    def board(self, scene: Scene, region: Region) -> Markup:
        state: Campaign = scene.view
        offered = {offer.id: offer.label for offer in scene.offers}
        gm = scene.seat == GM and bool(scene.offers)
        cast = self._cast(scene)
        who = state.played_by(scene.seat) if scene.seat is not None else None

        def part(name: str, /, **values: object) -> Markup:
            return region(name, self._drawn(name, values))

        def common(name: str, values: Callable[[Campaign], dict[str, object]], **own: bool) -> Markup:
            return region(name, scene.once((name, *own.values()), lambda: self._drawn(name, values(state) | own)))

        def roster(region: Region) -> Markup:
            return Markup("".join([region(f"tile-{each.id}", self._drawn("tile", {"each": each})) for each in cast]))

        building = who is not None and who.seat == scene.seat and who.stage is BUILDING
        tools = [
            (offer.id, offer.label, offer.ask is None) for key in _SCREEN_TOOLS if gm and (offer := scene.offer(key))
        ]
        return self.render(
            "board.html",
            heading=common("heading", self._heading),
            latest=part("latest", **self._latest(state, offered)),
            empty=part(
                "empty",
                gm=gm,
                empty=not state.scene and state.map is None and all(each.seat for each in state.cast.values()),
            ),
            field=self._field(scene, state, cast, region),
            roster=scene.once_within(region, "roster", roster),
            sheet=region("sheet", self._sheet(scene, who, offered) if who is not None else Markup()),
            screen=part("screen", tools=tools) if gm else "",
            tools=part("tools", doors=state.map is not None and bool(state.map.doors)) if gm else "",
            notebook=region("notebook", self.notebook_panel(scene)),
            traffic=common("traffic", traffic.marks),
            under_way=common("under_way", traffic.under_way, leads="travel" in offered),
            mapped=state.map is not None,
            sheet_name="" if who is None else "My sheet" if who.seat == scene.seat else "Sheet",
            building=building,
            gm=gm,
        )

    def _drawn(self, name: str, values: Mapping[str, object]) -> Markup:
        return self.remember(f"{name}.html", values, lambda: values)

    def _cast(self, scene: Scene) -> list[Glance]:
        state: Campaign = scene.view
        everybody = state.cast.values()
        return scene.once("cast", lambda: [portraits.glance(state, who, scene.colour(who.seat)) for who in everybody])

    def _heading(self, state: Campaign) -> dict[str, object]:
        spent = {key for key, who in state.cast.items() if "owes_go" in who.counts and who is not state.acting()}
        queue = [key for key in state.battle.queue if key not in spent][:_NEXT_UP] if state.battle is not None else []
        return {
            "title": state.title or f"Session {state.session + 1}",
            "narration": state.narration,
            "time": f"{state.options.period.capitalize()} · {time_of_day(state.clock)}",
            "levels": [_level(row) for row in state.levels.values() if CIRCUMSTANCES[row].penalty]
            + ["Dirty"] * state.dirty,
            "turn": state.battle.turn if state.battle is not None else 0,
            "queue": [
                (key, who.name, who.side.value) if (who := state.cast.get(key)) else ("", "The GM", "") for key in queue
            ],
        }

    def _latest(self, state: Campaign, offered: Mapping[str, str]) -> dict[str, object]:
        plans = []
        for seat, plan in state.plans.items():
            if (task := state.task(plan.task)) is not None:
                names = [who.name for key in (plan.actor, *plan.members) if (who := state.cast.get(key)) is not None]
                buttons = {key: offered[key] for key in (f"adjust:{seat}", f"join:{seat}") if key in offered}
                plans.append((names, plan.title or task.name, _outlook(state, plan), buttons))
        roll = state.latest
        roller, target = (state.cast.get(roll.who), state.cast.get(roll.on)) if roll is not None else (None, None)
        return {
            "plans": plans,
            "faults": [
                (key, who.name, " ".join(each.text for each in legality.problems(state, who)))
                for who in state.cast.values()
                if (key := f"allow:{who.id}") in offered
            ],
            "roll": roll,
            "roller": roller.name if roller is not None else "",
            "target": target.name if target is not None else "",
            "states": portraits.states(state, target)[:4] if target is not None else (),
        }

    def _field(self, scene: Scene, state: Campaign, cast: list[Glance], region: Region) -> dict[str, Markup]:
        board, fog, gm = state.map, state.fog, scene.seat == GM
        if board is None:
            playing = [each for each in cast if state.cast[each.id].stage is not BUILDING]
            places = sorted({each.along for each in playing})
            stations = [(along, [each for each in playing if each.along == along]) for along in places]
            line = self.remember("line.html", stations, lambda: {"stations": stations}) if len(places) > 1 else Markup()
            return {
                name: region(name, line if name == "line" else Markup())
                for name in ("chart", "shade", "tokens", "line")
            }
        address = _address(scene)

        def shade() -> dict[str, object]:
            return chart.shade(board, fog) | {"gm": gm, "parts": chart.picture_parts(board, fog, address)}

        reach, ground = (
            self._reach(scene, state),
            partial(self.remember, "chart.html", _digest(board), partial(chart.values, board)),
        )
        return {
            "chart": region("chart", scene.once("chart", ground)),
            "shade": region(
                "shade",
                self.remember(
                    "shade.html", (board.width, board.height, board.picture, fog, gm, board.picture and address), shade
                ),
            ),
            "tokens": region(
                "tokens", scene.once(("tokens", *reach.items()), partial(self._tokens, board, cast, reach))
            ),
            "line": region("line", Markup()),
        }

    def _tokens(self, board: maps.Map, cast: list[Glance], reach: dict[str, str]) -> Markup:
        standing = sorted(
            (each for each in cast if each.at is not None),
            key=lambda each: ("aboard" in each.classes, "down" not in each.classes.split()),
        )
        counts: dict[object, int] = {}
        tokens = []
        for each in standing:
            behind = counts[each.at] = counts.get(each.at, -1) + 1
            values = {"each": each, "shift": min(behind, 4) * 12}
            tokens.append(self.remember("token.html", values, values.copy))
        return self.render("tokens.html", board=board, reach=reach, tokens=Markup("".join(tokens)))

    def _reach(self, scene: Scene, state: Campaign) -> dict[str, str]:
        ways = [(key, way) for key, way in _WAYS if scene.offer(key) is not None]
        who = (state.acting() or state.played_by(scene.seat)) if ways and scene.seat is not None else None
        if who is None or scene.seat is None:
            return {}
        found = {key: movement.squares(state, scene.seat, who, way) for key, way in ways}
        return {key: chart.outline(each.squares, each.width) for key, each in found.items()}

    def _sheet(self, scene: Scene, who: Character, offered: Mapping[str, str], within: str = "sheet") -> Markup:
        state: Campaign = scene.view
        suffix, glance = f":{who.id}", next(each for each in self._cast(scene) if each.id == who.id)
        own = {key.removesuffix(suffix): label for key, label in offered.items() if key.endswith(suffix)}
        can_try = bool(own) and within == "sheet" and who.stage is not BUILDING
        shown = {
            "own": own,
            "within": within,
            "owed": [key for key in ("ready_made", "finish") if key in offered and who.seat == scene.seat],
            "colour": scene.colour(who.seat) or who.side,
            "glance": glance._replace(classes="", at=None, along=0, figures=""),
        }
        timely = [boon for boon in who.boons if not boon.until or boon.until >= state.clock]
        # What the totals of tasks are worked out from.
        grounds = (
            (_digest(who.build), who.lost, glance.states, timely, who.due, who.purse, who.stage, who.age),
            (who.marks, state.levels, state.options, state.tasks, can_try),
        )

        def totals() -> dict[str, object]:
            return {"tasks": portraits.task_totals(state, who), "can_try": can_try}

        def values() -> dict[str, object]:
            return portraits.whole_sheet(state, who) | shown | {"totals": self.remember("totals.html", grounds, totals)}

        rest = who.about, who.notes, who.languages, who.timers, who.fired, who.allowed, who.side
        return self.remember("sheet.html", (shown, grounds, rest), values)

    def card(self, scene: Scene, thing: str) -> Markup:
        if (who := next((each for each in scene.view.cast.values() if each.ref.id == thing), None)) is None:
            return Markup()
        heading = Markup('<h2 id="dialog-title" class="unseen">{}</h2>').format(who.name)
        return heading + self._sheet(scene, who, {}, "card")

    def panel(self, scene: Scene, name: str, query: Mapping[str, str]) -> Markup | None:
        if name == "import" and scene.offer("map.import") is not None:
            return self.render("import.html", name=scene.view.title)
        return desk.panel(self, scene, name, query)

    def file(self, scene: Scene, name: str) -> tuple[str, bytes] | None:
        return desk.file(scene, name)

    def routes(self) -> Sequence[Any]:
        return routes.ROUTES

    def situation(self, scene: Scene) -> str:
        state: Campaign = scene.view
        if scene.offer("ready_made") is not None:
            return "Make a character on your sheet"
        if state.battle is None and scene.seat != GM and list(scene.waiting) == [GM] and not scene.offer("task"):
            return "The GM has something to decide"
        if (acting := state.acting()) is not None:
            return "" if acting.seat else f"It is {acting.name}'s turn"
        return OPEN_FLOOR if state.battle is None and scene.offer("task") and scene.seat not in scene.waiting else ""

    def out_of_reach(self, scene: Scene) -> Mapping[str, str]:
        state: Campaign = scene.view
        who = state.cast.get(scene.seat or "")
        if who is not None and who is state.acting() and scene.offer("move") is not None:
            armed = any(offer.id.startswith("attack:") for offer in scene.offers)
            return (
                {} if armed else {"Attack": "Nobody is within reach. Move next to a foe, or draw a weapon with Task."}
            )
        if who is None or who.stage is not BUILDING or scene.offer("finish") is not None:
            return {}
        return {"Play as built": " ".join(each.text for each in legality.problems(scene.view, who))}

    def figure(self, scene: Scene) -> Markup:
        state: Campaign = scene.view
        if state.map is None:
            return Markup()
        return self._figure(state, state.map, chart.picture_parts(state.map, state.fog, _address(scene)))

    def _figure(self, state: Campaign, board: maps.Map, parts: Sequence[tuple[int, int, int, int, str]]) -> Markup:
        standing = sorted((who for who in state.cast.values() if who.at is not None), key=lambda who: not who.dead)
        cast = [(portraits.initials(who.name), who.at, "dead" if who.dead else who.side.value) for who in standing]
        box = chart.known_part(board)
        return self.render("figure.svg", **chart.values(board), cast=cast, parts=parts, box=box) if box else Markup()

    def plate(self, scene: Scene, state: Any, picture: Callable[[str], bytes | None]) -> tuple[str, str]:
        view: Campaign = scene.view
        if (board := view.map) is None:
            return "", ""
        parts = []
        if board.picture and (whole := picture(state.map.picture)) is not None:
            parts = [(0, 0, board.width * UNIT, board.height * UNIT, tiles.for_print(whole, board))]
        names = (who.name for who in view.cast.values() if who.at is not None)
        key = " · ".join(f"{portraits.initials(name)}\N{NO-BREAK SPACE}{name}" for name in islice(names, _KEYED))
        return self._figure(view, board, parts), ". ".join(filter(None, [board.name, key]))

    def closes_map(self, entry: Entry) -> bool:
        gone = entry.kind is Kind.EVENT and str(entry.parts[0]).startswith(("A new map is", "The map is put away"))
        return gone or super().closes_map(entry)

    def sheets(self, scene: Scene) -> Sequence[Sheet]:
        state: Campaign = scene.view
        players = sorted((who for who in state.cast.values() if who.seat), key=lambda who: who.seat != scene.seat)
        others = [who for who in state.cast.values() if not who.seat and not who.dead and scene.seat == GM]
        return [paper.filled(state, who) for who in (*players, *others[:_PRINTED_NPCS])]

    def blank_sheets(self) -> Sequence[Sheet]:
        return [paper.blank()]

    def cast(self, scene: Scene) -> Sequence[Billing]:
        state: Campaign = scene.view
        met = (who for who in state.cast.values() if who.seat or not who.build.thing)
        cast = [
            Billing(who.name if who.seat else who.name.rstrip("0123456789 "), who.about.partition("\n")[0], who.seat)
            for who in met
        ]
        return [*(one for one in cast if one.name), Billing("The GM", "", GM)]

    def title(self, scene: Scene) -> str:
        return str(scene.view.title)

    def appendix(self, scene: Scene) -> Sequence[Section]:
        return [paper.standing(scene.view, who) for who in scene.view.cast.values() if who.seat]


def _digest(fixed: Build | maps.Map) -> bytes:
    """It stands in a key for something large that never changes, and is kept with it."""
    kept: dict[str, bytes] = vars(fixed)
    if "digest" not in kept:
        kept["digest"] = blake2b(msgpack.encode(fixed), digest_size=16).digest()
    return kept["digest"]


def _address(scene: Scene) -> str:
    return f"{scene.here}/{{}}?seat={scene.seat or ''}"


def _outlook(state: Campaign, plan: Plan) -> str:
    attempt = attempt_of(state, replace(plan))
    if attempt is None or not allowed(attempt):
        return ""
    foreseen = forecast(attempt)
    return ". ".join([foreseen.headline, *foreseen.working[:2]]).removesuffix(".")


def _level(row: str) -> str:
    level = CIRCUMSTANCES[row]
    return f"{level.name}{' light' if row == 'illumination/weak' else ''} +{level.penalty}"

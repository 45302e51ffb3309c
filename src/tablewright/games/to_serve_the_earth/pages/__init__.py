"""To Serve the Earth's pages: the hex map, the dice tray, the factions and the card library."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from markupsafe import Markup
from msgspec import msgpack

from tablewright.engine.log import Entry, Kind
from tablewright.games.to_serve_the_earth import land
from tablewright.games.to_serve_the_earth.atlas import COLUMNS, ROWS
from tablewright.games.to_serve_the_earth.pages import chart, library, panels, paper, tale
from tablewright.games.to_serve_the_earth.sheets import PURPOSE
from tablewright.games.to_serve_the_earth.state import FACTION_TURN, Phase, World
from tablewright.web.kit import OPEN_FLOOR, Billing, Pages, Region, Scene, Section, Sheet

_CARDS_SHOWN, _MAPS_KEPT = 60, 100


class EarthPages(Pages):
    folder = Path(__file__).parent
    stylesheets = ("earth.css",)
    scripts = ("map.js",)
    cover = "cover.svg"
    retelling = tale.RETELLING
    ink = "#17695a"
    prominent = ("begin", "award", "deal", "strike", "capital")
    on_return = ("habits",)

    def __init__(self) -> None:
        super().__init__()
        self._maps: dict[bytes, dict[str, Markup]] = {}

    def _strip(self, scene: Scene, strip: tuple[str, ...], drawn: dict[str, chart.Cell]) -> Markup:
        world: World = scene.view
        names = dict(scene.names)
        key = strip[0], world.atlas.places[strip[0]], [drawn[at] for at in strip if at in drawn], names
        return self.remember("strip.svg", key, partial(chart.values, world, strip, drawn, names))

    def _strips(self, scene: Scene) -> dict[str, Markup]:
        """By the first hex of each. Most commands leave the map alone, and every seat sees the same one."""
        world: World = scene.view
        marks = world.phase is Phase.COUNCIL and world.gm, world.mission and world.mission.at
        key = msgpack.encode((world.pages, world.hexes, world.units, marks, scene.names))
        if key not in self._maps:
            if len(self._maps) >= _MAPS_KEPT:
                del self._maps[next(iter(self._maps))]
            drawn, pages = chart.cells(world), chart.strips(world.pages).values()
            self._maps[key] = {strip[0]: self._strip(scene, strip, drawn) for page in pages for strip in page}
        return self._maps[key]

    def _map(self, scene: Scene, region: Region) -> Markup:
        world: World = scene.view
        drawn = self._strips(scene)
        pages = {
            page: [region(f"strip-{strip[0]}", drawn[strip[0]]) for strip in strips]
            for page, strips in chart.strips(world.pages).items()
        }
        return self.render("map.html", rows=chart.grid(world.pages), pages=pages)

    def _faction(self, scene: Scene, seat: str) -> Markup:
        world: World = scene.view
        awarding = scene.seat == world.gm != seat and seat in world.order and bool(scene.offers)
        return scene.once(("faction", seat, awarding), partial(self._faction_card, scene, seat, awarding))

    def _faction_card(self, scene: Scene, seat: str, awarding: bool) -> Markup:
        world: World = scene.view
        values = {
            "player": world.players[seat],
            "colour": scene.colour(seat),
            "gm": seat == world.gm,
            "barred": not world.gm and seat == world.last_gm,
            "choosing": not world.gm,
            "turn": world.phase in FACTION_TURN,
            "units": world.units_of(seat),
            "hexes": len(land.territory(world, seat)),
            "problems": len(land.problems_of(world, seat)),
            "awarding": awarding,
            "emblem": chart.emblem(seat),
        }
        return self.remember("faction.html", values, lambda: values)

    def board(self, scene: Scene, region: Region) -> Markup:
        own = scene.seat == scene.view.gm and bool(scene.offers), scene.offer("habits") is not None
        return scene.once_within(region, own, partial(self._board, scene))

    def _board(self, scene: Scene, region: Region) -> Markup:
        world: World = scene.view
        who = {"names": scene.names, "colours": {seat: scene.colour(seat) for seat in scene.names}}
        heading, story = panels.heading(world), panels.story(world) | who
        tray = self.remember("tray.html", (world.casts, world.sides, who), lambda: panels.tray(world) | who)
        parts = {
            "heading": region("episode", self.remember("heading.html", heading, lambda: heading)),
            "map": region("map", scene.once_within(region, "map", partial(self._map, scene))),
            "tray": region("tray", tray),
            "story": region("mission", self.remember("mission.html", story, lambda: story)),
            "factions": [region(f"faction-{seat}", self._faction(scene, seat)) for seat in world.players],
        }
        return self.render("board.html", on_paper=False, seated=scene.offer("habits") is not None, **parts)

    def situation(self, scene: Scene) -> str:
        free = scene.offer("attempt") or scene.offer("scene")
        return OPEN_FLOOR if free and scene.seat not in scene.waiting else ""

    def out_of_reach(self, scene: Scene) -> Mapping[str, str]:
        if scene.offer("work") is None:
            return {}
        missing = {
            "cultivate": ("Cultivate", "Move a unit onto Raw land of your own first."),
            "build": ("Build", "A unit builds where it stands, on your own Cultivated or Civilized land."),
            "attack": ("Attack", "No other faction's unit or Outpost is within one hex."),
        }
        return dict(reason for offer, reason in missing.items() if scene.offer(offer) is None)

    def figure(self, scene: Scene) -> Markup:
        world: World = scene.view
        places, strips = world.atlas.places, self._strips(scene).items()
        pieces = [(places[at][0] * chart.ACROSS, places[at][1] * chart.DOWN, strip) for at, strip in strips]
        columns, rows = zip(*world.pages, strict=True)
        wide, high = COLUMNS * chart.ACROSS, ROWS * chart.DOWN
        size = (max(columns) - min(columns) + 1) * wide + 45, (max(rows) - min(rows) + 1) * high + 63
        box = min(columns) * wide - 10, min(rows) * high - 10, *size
        return self.render("atlas.svg", on_paper=True, pieces=pieces, box=box, name=world.name or PURPOSE)

    def closes_map(self, entry: Entry) -> bool:
        return entry.kind is Kind.HEADING and ":" not in entry.text()

    def file(self, scene: Scene, name: str) -> tuple[str, bytes] | None:
        return ("image/svg+xml", self.figure(scene).encode()) if name == "map.svg" else None

    def card(self, scene: Scene, thing: str) -> Markup:
        world: World = scene.view
        if not (cards := library.cards_of(world, thing)):
            return Markup()
        own = world.hexes[thing] if scene.seat in land.peek(world, thing).claims and scene.offer("describe") else None
        return self.render("card.html", cards=cards, scene=scene, thing=thing, own=own, purpose=PURPOSE)

    def panel(self, scene: Scene, name: str, query: Mapping[str, str]) -> Markup | None:
        if name != "library":
            return None
        words, kind = query.get("q", ""), query.get("kind", "")
        found = [card for card in library.every_card(scene.view) if kind in ("", card.kind) and card.matches(words)]
        values = {"cards": found[:_CARDS_SHOWN], "count": len(found), "kinds": library.KINDS, "purpose": PURPOSE}
        return self.render("library.html", scene=scene, **values)

    def sheets(self, scene: Scene) -> Sequence[Sheet]:
        cards = [
            paper.printed(card) for card in library.every_card(scene.view) if card.kind not in ("Territory", "Fact")
        ]
        return [Sheet("The map", self.title(scene) or PURPOSE, picture=self.figure(scene)), *cards]

    def blank_sheets(self) -> Sequence[Sheet]:
        return [paper.printed(card, blank=True) for card in paper.BLANKS]

    def cast(self, scene: Scene) -> Sequence[Billing]:
        world: World = scene.view
        factions = [Billing(scene.names[seat], world.faction(seat).dream, seat) for seat in world.order]
        robots = (
            Billing(robot.name, f"{robot.model or 'A robot'}, of {scene.names[robot.seat]}. {robot.directive}")
            for robot in world.robots.values()
        )
        return [*factions, *robots]

    def period(self, scene: Scene) -> str:
        return f"Episode {scene.view.episode}"

    def title(self, scene: Scene) -> str:
        world: World = scene.view
        return world.name

    def appendix(self, scene: Scene) -> Sequence[Section]:
        return [
            Section(
                f"{card.kind}: {card.title}",
                figures=[(name, str(value)) for name, value in card.figures],
                entries=[(name, text) for name, text in card.lines if text.strip()],
            )
            for card in library.every_card(scene.view)
            if card.kind in ("Story", "Faction", "Character", "Fact")
        ]

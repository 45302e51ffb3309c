"""The Drowned Earth's pages: the table from above and in 3D, the crews' cards, and the table editor."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from litestar.types import ControllerRouterHandler
from markupsafe import Markup

from tablewright.games.drowned_earth.pages import aiming, builder, cards, editor, places, scenery, tale, tokens
from tablewright.games.drowned_earth.state import Battle, Model, Place
from tablewright.games.drowned_earth.terrain import Kind, write_table
from tablewright.web.kit import Billing, Pages, Region, Scene, Section, Sheet


def _fate(model: Model) -> str:
    away = {Place.RESERVE: "In reserve", Place.TAKEN_OUT: "Taken out", Place.LEFT: "Left the table"}
    full = model.card.wounds
    hurt = f"{model.wounds} of {full} Wounds left" if model.wounds else "Down"
    return away.get(model.place, "Unhurt" if model.wounds >= full else hurt)


class DrownedEarthPages(Pages):
    folder = Path(__file__).parent
    stylesheets = ("drowned.css",)
    scripts = ("board.js",)
    cover = "cover.svg"
    retelling = tale.RETELLING
    ink = "#0d6b66"
    prominent = ("own_crew",)
    links = (("Build a crew", builder.HOME),)

    def routes(self) -> Sequence[ControllerRouterHandler]:
        return builder.routes

    def sheets(self, scene: Scene) -> Sequence[Sheet]:
        seats = [scene.seat] if scene.seat else list(scene.names)
        return [sheet for seat in seats for sheet in cards.crew_sheets(cards.crew_in_play(scene.view, seat))]

    def figure(self, scene: Scene) -> Markup:
        battle: Battle = scene.view
        return (
            Markup()
            if battle.options.companion
            else self.render("plan.svg", table=battle.table, **tokens.values(scene, self))
        )

    def cast(self, scene: Scene) -> Sequence[Billing]:
        battle: Battle = scene.view
        return [
            Billing(side.name, ", ".join(model.name for model in battle.crew(seat)), seat)
            for seat, side in battle.sides.items()
        ]

    def plate(self, scene: Scene, state: Any, picture: Callable[[str], bytes | None]) -> tuple[str, str]:
        battle: Battle = scene.view
        key = tokens.key(battle)
        return (self.figure(scene), key) if key and battle.turn else ("", "")

    def title(self, scene: Scene) -> str:
        battle: Battle = scene.view
        return f"{battle.scenario.label} at {battle.table.name}" if battle.table.name else ""

    def situation(self, scene: Scene) -> str:
        if any(offer.id.startswith("deploy:") for offer in scene.offers) and not scene.view.options.companion:
            return "Deploy: tap a place in the marked zone"
        model = scene.view.models.get(scene.view.active)
        return f"{model.name} has {model.ap} AP" if model else ""

    def appendix(self, scene: Scene) -> Sequence[Section]:
        battle: Battle = scene.view
        return [
            Section(
                f"{side.name}: {side.score} VP",
                [f"{award.points} VP: {award.reason}." for award in side.awards],
                entries=[(model.name, _fate(model)) for model in battle.models.values() if model.seat == seat],
            )
            for seat, side in battle.sides.items()
        ]

    def blank_sheets(self) -> Sequence[Sheet]:
        return cards.blanks()

    def board(self, scene: Scene, region: Region) -> Markup:
        return scene.once_within(region, ("board", scene.seat), partial(self._board, scene))

    def _board(self, scene: Scene, region: Region) -> Markup:
        battle: Battle = scene.view
        values = tokens.values(scene, self)
        if battle.options.companion:
            return Markup().join(region(name, self.render(f"{name}.html", **values)) for name in ("score", "companion"))
        terrain = self.remember("terrain.svg", battle.table, lambda: scenery.values(battle.table))
        parts = {name: region(name, self.render(f"{name}.html", **values)) for name in ("score", "tokens", "roster")}
        return self.render("board.html", terrain=region("terrain", terrain), **parts)

    def card(self, scene: Scene, thing: str) -> Markup:
        battle: Battle = scene.view
        if thing not in battle.models:
            return Markup()
        return self.render("card.html", **tokens.card(scene, battle.models[thing]))

    def panel(self, scene: Scene, name: str, query: Mapping[str, str]) -> Markup | None:
        battle: Battle = scene.view
        match name:
            case "crews":
                return self.render("roster.html", **tokens.values(scene, self), titled=True)
            case "objectives":
                return self.render("objectives.html", **tokens.values(scene, self))
            case "places" | "aim" if battle.options.companion:
                return None
            case "places":
                return self.render("places.html", places=places.meant(scene, query))
            case "aim":
                return self.render("aim.html", drawing=aiming.draw(scene, query))
            case "editor":
                return self.render("editor.html", kinds=list(Kind), offer=scene.offer("set_table"))
            case "draft":
                return self.render("draft.html", **editor.draft(battle.table, query))
        return None

    def file(self, scene: Scene, name: str) -> tuple[str, bytes] | None:
        battle: Battle = scene.view
        if name == "table.json":
            return "application/json", write_table(battle.table).encode()
        if name == "scene.json":
            return "application/json", msgspec.json.encode(tokens.relief(scene))
        return None

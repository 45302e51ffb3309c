"""The pages of 10 Million A.D.: meters, the latest roll, threat cards, sheets, the Trust grid and the MC's screen."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from markupsafe import Markup

from tablewright.games.ten_million_ad import (
    attempts,
    characters,
    damage,
    floor,
    moves,
    rolls,
    state,
    threats,
    vocabulary,
)
from tablewright.games.ten_million_ad.pages import paper, tale
from tablewright.games.ten_million_ad.state import MC, War
from tablewright.web.kit import OPEN_FLOOR, Billing, Pages, Region, Scene, Section, Sheet

_FREE_MOVES = "end_scene", *(deed.value for deed in vocabulary.Deed)


class WarPages(Pages):
    folder = Path(__file__).parent
    stylesheets = ("war.css",)
    scripts = ("lore.js",)
    host_plays = "the MC"
    cover = "cover.svg"
    retelling = tale.RETELLING
    ink = "#14695f"

    def __init__(self) -> None:
        super().__init__()
        self._templates.filters.update(signed=state.signed, describe=characters.describe, summary=threats.summary)
        self._templates.globals.update(
            words=vocabulary, damage=damage, kept=rolls.kept, hold_needed=threats.hold_needed
        )

    def board(self, scene: Scene, region: Region) -> Markup:
        war: War = scene.view
        live, mc = bool(scene.offers), scene.seat == MC and bool(scene.offers)

        def part(name: str, key: object, **values: object) -> Markup:
            return self.remember(f"{name}.html", key, lambda: {"war": war, "scene": scene, **values})

        def sheet(pc: state.Character, edit: bool) -> Markup:
            values = self._sheet(scene, pc) | {"edit": edit}
            return self.remember("sheet.html", values, lambda: values)

        def common() -> dict[str, Markup]:
            tried = [(war.name(seat), attempts.title(war, attempt), attempt) for seat, attempt in war.attempts.items()]
            owed, ties = floor.owing(war), [(pc.seat, pc.name, pc.trust) for pc in war.members]
            told = (war.stage, war.campaign, war.narration, war.cast, tried, owed, war.spotlight, scene.names)
            return {
                "meters": part("meters", (war.campaign, war.planet, war.stage)),
                "stage": part("stage", told, moves=tried, owed=owed),
                "grid": part("grid", (ties, scene.names)),
                "lore": part("lore", (war.species, war.peoples, war.relations, war.lore, war.past, war.campaign)),
            }

        def field() -> Markup:
            return part("field", (war.units, war.squad, war.host, war.terrain, mc), mc=mc)

        parts = {name: region(name, html) for name, html in scene.once("common", common).items()}
        parts["field"] = region("field", scene.once(("field", mc), field))
        sheets = []
        for pc in sorted(war.characters.values(), key=lambda pc: pc.seat != scene.seat):
            edit = live and scene.seat in (MC, pc.seat)
            sheets.append(region(f"sheet-{pc.seat}", scene.once((pc.seat, edit), partial(sheet, pc, edit))))
        screen = region("screen", self.render("screen.html", war=war, scene=scene) if mc else Markup())
        notebook = region("notebook", self.notebook_panel(scene))
        return self.render("board.html", **parts, sheets=sheets, screen=screen, notebook=notebook)

    def _sheet(self, scene: Scene, pc: state.Character) -> dict[str, object]:
        war: War = scene.view
        origin = f"{war.species[pc.species].name} · {war.peoples[pc.people].name}"
        return {"pc": pc, "origin": origin, "leader": war.leader == pc.seat, "colour": scene.colour(pc.seat)}

    def card(self, scene: Scene, thing: str) -> Markup:
        pc = next((pc for pc in scene.view.characters.values() if pc.id == thing), None)
        if pc is None:
            return Markup()
        heading = Markup('<h2 id="dialog-title" class="unseen">{}</h2>').format(pc.name)
        return heading + self.render("sheet.html", **self._sheet(scene, pc), edit=False)

    def sheets(self, scene: Scene) -> Sequence[Sheet]:
        return [paper.character(scene.view, pc) for pc in scene.view.characters.values()]

    def blank_sheets(self) -> Sequence[Sheet]:
        return [paper.blank()]

    def situation(self, scene: Scene) -> str:
        # On a phone the options cover the dice.
        if (cast := scene.view.cast) is not None and cast.seat == scene.seat and scene.offer("pick"):
            return f"You scored {cast.total}: {cast.result.label.lower()}"
        free = any(map(scene.offer, _FREE_MOVES))
        return OPEN_FLOOR if free and scene.seat not in scene.waiting else ""

    def question_keys(self, scene: Scene) -> Mapping[str, object]:
        pc = scene.view.characters.get(scene.seat)
        return {} if pc is None else moves.question_keys(scene.view, pc)

    def cast(self, scene: Scene) -> Sequence[Billing]:
        war: War = scene.view
        squad = [
            Billing(pc.name, f"{war.species[pc.species].name}, of {war.peoples[pc.people].name}. {pc.look}", pc.seat)
            for pc in war.characters.values()
        ]
        return [*squad, Billing("The MC", "", MC)]

    def title(self, scene: Scene) -> str:
        war: War = scene.view
        return war.campaign.target if war.campaign else war.past[-1].target if war.past else ""

    def appendix(self, scene: Scene) -> Sequence[Section]:
        war: War = scene.view
        ends = [" ".join([f"{past.target}: {past.fate}.", *past.harms]) for past in war.past]
        return [*[Section("Campaigns", ends)] * bool(ends), *(paper.standing(war, pc) for pc in war.members)]

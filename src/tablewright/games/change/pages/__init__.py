"""CHANGE's pages: the sheets side by side, the Challenge on its stage, and the World sheet."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from markupsafe import Markup

from tablewright.engine.log import counted
from tablewright.games.change.edits import nameable
from tablewright.games.change.institutions import held
from tablewright.games.change.options import describe_options
from tablewright.games.change.pages import paper, sheets, stage
from tablewright.games.change.state import World
from tablewright.web.kit import Billing, Pages, Region, Scene, Section, Sheet


class ChangePages(Pages):
    folder = Path(__file__).parent
    stylesheets = ("change.css",)
    cover = "cover.svg"
    prominent = ("begin", "suggest_name")
    on_return = ("turn_order",)
    pronoun = "They"

    def board(self, scene: Scene, region: Region) -> Markup:
        return scene.once_within(region, bool(scene.offers and scene.seat), partial(self._board, scene))

    def _board(self, scene: Scene, region: Region) -> Markup:
        world: World = scene.view
        seats = [*world.order, *(seat for seat in world.groups if seat not in world.order)]
        colours = {seat: scene.colour(seat) for seat in seats}
        sheet_regions = []
        for seat in seats:
            facts = sheets.Facts.of(world, seat, scene.names[seat], colours[seat])
            html = self.remember("sheet.html", facts, partial(facts.values, self))
            sheet_regions.append(region(f"sheet-{seat}", html))
        shown = (world.contest, world.turn, world.actor, world.options, scene.names)
        stage_html = self.remember("stage.html", shown, lambda: stage.values(world, scene))
        bound = [(seat, i, held(world, i)) for seat in seats for i in world.groups[seat].institutions if i.arena]
        arenas = {"arenas": world.arenas, "names": scene.names, "colours": colours, "institutions": bound}
        prose = {
            "name": world.name,
            "tone": world.tone,
            "region": world.region,
            "seated": bool(scene.offers and scene.seat),
        }
        land = self.remember(
            "world.html",
            (prose, world.places, world.lines),
            lambda: {
                **prose,
                "places": world.places,
                "map": self.backdrop(scene),
                "drawn": world.places or world.lines,
            },
        )
        return self.render(
            "board.html",
            world=world,
            seats=seats,
            scene=scene,
            sheets=sheet_regions,
            stage=region("stage", stage_html),
            arenas=region("arenas", self.remember("arenas.html", arenas, lambda: arenas)),
            land=region("world", land),
        )

    def backdrop(self, scene: Scene) -> Markup:
        return self.render("map.svg", places=scene.view.places, lines=scene.view.lines)

    def figure(self, scene: Scene) -> Markup:
        world: World = scene.view
        return self.backdrop(scene) if world.places or world.lines else Markup()

    def sheets(self, scene: Scene) -> Sequence[Sheet]:
        world: World = scene.view
        return [
            *(paper.group_sheet(world.groups[seat]) for seat in world.order),
            paper.world_sheet(world, self.figure(scene)),
        ]

    def blank_sheets(self) -> Sequence[Sheet]:
        return [paper.group_sheet(), paper.world_sheet(map=self.render("map.svg", places=(), lines=()))]

    def out_of_reach(self, scene: Scene) -> Mapping[str, str]:
        if scene.offer("challenge") is None or scene.offer("institution") is not None:
            return {}
        return {"Institution": "An Institution needs three Regular traits at + or 0, or two of them and a ++."}

    def card(self, scene: Scene, thing: str) -> Markup:
        world: World = scene.view
        cell, place = world.find(thing), next((place for place in world.places if place.id == thing), None)
        renamable = nameable(world, scene.seat).get(thing) if scene.seat and scene.offer("rename") else None
        if cell is None and place is None and renamable is None and thing not in world.groups:
            return Markup()
        return self.render(
            "card.html",
            scene=scene,
            thing=thing,
            cell=cell,
            standing=sheets.standing(world, cell) if cell else None,
            place=place,
            group=world.groups.get(thing),
            renamable=renamable,
        )

    def cast(self, scene: Scene) -> Sequence[Billing]:
        return [Billing(group.name, group.about, seat) for seat, group in scene.view.groups.items()]

    def title(self, scene: Scene) -> str:
        world: World = scene.view
        return world.name

    def preface(self, scene: Scene) -> Sequence[Section]:
        world: World = scene.view
        places = "; ".join(f"{place.name} ({place.about or place.terrain})" for place in world.places)
        paragraphs = [text for text in (world.tone, world.region, places and f"Its places: {places}.") if text]
        return [Section("The world", paragraphs)] if paragraphs else []

    def appendix(self, scene: Scene) -> Sequence[Section]:
        world: World = scene.view
        sections = []
        for group in map(world.groups.__getitem__, world.order):
            made = ", ".join(f"{i.name} (power {i.power})" for i in group.institutions)
            paragraphs = [f"Institutions: {made}."] if made else []
            sections.append(Section(group.name, paragraphs, paper.traits(group)))
        for arena in world.arenas:
            holders = [
                f"{scene.names[seat]} hold {counted(n, 'Segment')}."
                for seat in world.order
                if (n := arena.held_by(seat))
            ]
            founded = f"Founded by {scene.names[arena.founder]}, whose Founder's Bonus is {arena.bonus}."
            sections.append(Section(f"The Arena {arena.sentence}", [" ".join([founded, *holders])]))
        options = [f"{label}: {value.lower()}." for label, value in describe_options(world.options).items()]
        return [*sections, Section("Table options", [" ".join(options)])]

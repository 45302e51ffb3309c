"""The crew builder. The browser keeps the collection and the crews; the server reads, judges and prints them."""

import asyncio
from collections.abc import Sequence
from typing import Annotated, Any

import msgspec
from litestar import MediaType, Response, get, post
from litestar.params import JSONBody
from litestar.types import ControllerRouterHandler
from msgspec import Meta, Struct
from msgspec.structs import replace

from tablewright.engine.log import counted
from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth import crews, founding
from tablewright.games.drowned_earth.abilities import Ability, bind, library
from tablewright.games.drowned_earth.community import entries, figures
from tablewright.games.drowned_earth.community.collection import Collection, Listing, Report, read_collection
from tablewright.games.drowned_earth.community.files import MOST_BYTES
from tablewright.games.drowned_earth.community.importing import SHELF, import_files
from tablewright.games.drowned_earth.pages import cards
from tablewright.games.drowned_earth.profiles import Crew, Profile, Role
from tablewright.games.drowned_earth.state import Scenario
from tablewright.registry import find_game
from tablewright.web import access, paper
from tablewright.web.api import AnyRequest
from tablewright.web.kit import pages_of

GAME = "drowned-earth"
HOME = f"/crews/{GAME}"


class Draft(Struct):
    """A crew, which may have no models yet, and the models that might be added to it."""

    crew: Crew
    candidates: Annotated[list[Profile], Meta(max_length=400)] = []


class Typed(Struct):
    """A card as typed. Each weapon is its name, range, Damage and properties; `rest` has the other fields."""

    figures: dict[str, str]
    weapons: Annotated[list[tuple[str, str, str, str]], Meta(max_length=8)]
    rest: dict[str, Any]


def _stock() -> list[Listing]:
    """Tablewright's own models."""
    found = {}
    for crew in map(crews.shipped, crews.SHIPPED[:4]):
        for card in crew.models:
            id = f"{crew.faction}/{card.name}"
            found[id] = Listing(id, replace(card, faction=card.faction or crew.faction), [crew.faction])
    return list(found.values())


@get(HOME, media_type=MediaType.HTML)
async def page() -> str:
    game = find_game(GAME)
    return pages_of(game).render(
        "builder.html",
        game=game,
        pages=pages_of(game),
        title="Crew builder",
        roles=list(Role),
        scenarios=list(Scenario),
    )


@get(f"{HOME}/start")
async def start(request: AnyRequest) -> dict[str, Any]:
    shelved = await asyncio.to_thread(access.club_of(request).storage.shelved, SHELF)
    rivals = {name: crews.shipped(name).name for name in crews.SHIPPED[:4]}
    return {"stock": _stock(), "rivals": rivals, "abilities": library(), "collection": read_collection(shelved)}


@get(f"{HOME}/ready")
async def ready() -> dict[str, str]:
    """The file of each ready-made crew, by its name."""
    return {crew.name: crews.write_crew(crew) for crew in map(crews.shipped, crews.SHIPPED[:4])}


@post(f"{HOME}/import", status_code=200, request_max_body_size=MOST_BYTES + 10**6)
async def import_(request: AnyRequest) -> dict[str, Any]:
    """A form with `files`, and as `known` the collection that rosters may draw on."""
    form = await request.form()
    files = [(file.filename, await file.read()) for file in form.getall("files", []) if not isinstance(file, str)]
    known = form.get("known")
    if not files:
        raise Illegal("Choose the files to import.")
    if len(files) == 1 and crews.looks_like_crew(files[0][1]):
        return {"crews": [crews.parse_crew(files[0][1], files[0][0], legal=False)], "report": []}
    collection: Collection | None = read_collection(known if isinstance(known, str) else None)
    return (await asyncio.to_thread(import_files, files, collection))._asdict()


def _new_fault(crew: Crew, before: Sequence[str], **changes: Any) -> str:
    """Why a change is refused. Points come last, since more of them would not mend anything else."""
    changed = replace(crew, **changes)
    after = [fault for fault in crews.faults(changed) if fault not in before and fault != crews.NO_LEADER]
    if lasting := [fault for fault in after if fault != crews.overspent(changed)]:
        return lasting[0]
    return f"{counted(crews.cost(changed) - crew.points, 'point')} over" if after else ""


@post(f"{HOME}/judge", status_code=200)
async def judge(data: JSONBody[Draft]) -> dict[str, Any]:
    crew = data.crew
    faults = list(crews.faults(crew))
    records = list({(one.sort, one.name): one for one in (*library(), *crew.abilities)}.values())

    def option(ability: Ability, **changes: Any) -> dict[str, Any]:
        refusal = "" if ability.name in (crew.leader_ability, *crew.cards) else _new_fault(crew, faults, **changes)
        return {"name": ability.name, "points": ability.points, "help": cards.explained(ability), "refusal": refusal}

    return {
        "cost": crews.cost(crew),
        "faults": faults,
        "unfit": {scenario: why for scenario in Scenario if crew.models and (why := founding.unfit(crew, scenario))},
        "prices": [crews.price(crew, card) for card in crew.models],
        "candidates": [
            {"price": crews.price(crew, card), "refusal": _new_fault(crew, faults, models=[*crew.models, card])}
            for card in data.candidates
        ],
        "abilities": [
            option(one, leader_ability=one.name)
            for one in records
            if one.sort == "leader" and not crews.ability_fault(crew, one)
        ],
        "cards": [option(one, cards=(*crew.cards, one.name)) for one in records if one.sort == "card"],
    }


@post(f"{HOME}/model", status_code=200)
async def model(data: JSONBody[Typed]) -> Profile:
    card, missing = entries.stats("", data.figures, Report(), vehicle=False)
    if missing:
        raise Illegal(f"{entries.LABELS[missing[0]]} should be {entries.FORMS.get(missing[0], '1 to 9, or empty')}.")
    ignore: list[str] = []
    weapons = [figures.weapon(*row, ignore.append, ignore.append) for row in data.weapons if any(row)]
    try:
        made = replace(msgspec.convert(data.rest | card, Profile), weapons=tuple(weapons))
    except msgspec.ValidationError as error:
        raise Illegal(f"The card cannot be read: {error}.") from error
    unknown = [Ability(name) for name in made.skills if not bind(name)]
    if fault := next(crews.card_faults(made, unknown), None):
        raise Illegal(f"{fault[0].upper()}{fault[1:]}.")
    return made


@post(f"{HOME}/crew.toml", status_code=200)
async def crew_file(data: JSONBody[Crew]) -> Response[str]:
    return Response(crews.write_crew(data), media_type="application/toml", headers=paper.attachment(data.name, "toml"))


@post(f"{HOME}/crew.pdf", status_code=200)
async def crew_cards(data: JSONBody[Crew]) -> Response[bytes]:
    return await paper.download(data.name, lambda: paper.sheets_pdf(find_game(GAME), cards.crew_sheets(data)))


routes: list[ControllerRouterHandler] = [page, start, ready, import_, judge, model, crew_file, crew_cards]

"""At a real table the players are the ruler: they answer what the board would have measured."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextvars import ContextVar
from typing import Self, TypeVar

from tablewright.engine.log import Seat
from tablewright.engine.prompts import ask
from tablewright.engine.questions import SomeOf, labelled
from tablewright.games.drowned_earth import terrain
from tablewright.games.drowned_earth.ruler import Ruler
from tablewright.games.drowned_earth.state import INCH, Battle, Marker, Model, Spot
from tablewright.games.drowned_earth.terrain import Fall, Figure, Gait, Route, Sight, Stance, Stretch

T = TypeVar("T")
# Every model is `HERE`. A path has two points, its start and its `END`.
HERE, END = (0, 0, 0), (1, 0, 0)
_doubts: ContextVar[dict[str, str] | None] = ContextVar("doubts", default=None)


def told(battle: Battle, key: str, claim: str, assumed: bool = False) -> bool:
    """What the players have said of a claim. Within `enquire`, they are asked."""
    if key not in battle.said and (doubts := _doubts.get()) is not None:
        doubts[key] = claim
    return battle.said.get(key, assumed)


async def enquire(battle: Battle, seat: Seat, work: Callable[[], T]) -> T:
    """Do `work`, which must change nothing. At a real table `seat` is first asked whatever it turns on."""
    while battle.options.companion:
        doubts: dict[str, str] = {}
        token = _doubts.set(doubts)
        try:
            work()
        finally:
            _doubts.reset(token)
        if not doubts:
            break
        so = await ask(seat, "look", SomeOf("Look at the table, and tick what is so", labelled(doubts)))
        battle.said |= {key: key in so for key in doubts}
    return work()


def near(battle: Battle, one: Model, other: Model, inches: int) -> bool:
    """Whether two models are within so many inches, or with 0 in contact."""
    if one is other:
        return True
    if battle.options.companion:
        where = f"is within {inches}″ of" if inches else "touches"
        return told(battle, ":".join(sorted((one.id, other.id))) + f":{inches}", f"{one.name} {where} {other.name}")
    a, b = one.figure(battle.options), other.figure(battle.options)
    return one.present and other.present and (terrain.in_contact(a, b) or terrain.distance(a, b) <= inches * INCH)


def way(gait: Gait) -> Route:
    return Route(HERE, (Stretch(gait, HERE, END, 1),))


class Witness(Ruler):
    """Whatever a player declares is taken to be in range and in sight. Contact with enemies is kept in the state."""

    # Whom the active model will touch at the end of its path.
    meets: Sequence[str] = ()

    def again(self, moved: Mapping[str, Figure] | None = None) -> Self:
        fresh = type(self)(self.battle)
        fresh.meets = self.meets
        return fresh

    def gap(self, one: Figure, other: Figure) -> int:
        return 0

    def ranges(self, model: Model) -> dict[str, float]:
        return {foe.id: 0 for foe in self.models if foe.seat != model.seat}

    def range_to(self, figure: Figure, spot: Spot) -> int:
        return 0

    def within(self, one: Figure, other: Figure, inches: int) -> bool:
        return near(self.battle, self.battle.models[one.id], self.battle.models[other.id], inches)

    def touch(self, one: Figure, other: Figure) -> bool:
        if END in (one.at, other.at):
            return (other if one.at == END else one).id in self.meets
        return (min(one.id, other.id), max(one.id, other.id)) in self.battle.contacts

    def touching(self, model: Model) -> list[Model]:
        """Every friend is listed, since a player who picks one says by that that they touch."""
        figure, others = self.figure(model), [m for m in self.models if m is not model]
        return [m for m in others if m.seat == model.seat or self.touch(figure, self.figure(m))]

    def at_marker(self, model: Model, marker: Marker) -> bool:
        claim = f"{model.name} touches {marker.name}"
        return marker.at is not None and told(self.battle, f"{model.id}:{marker.id}", claim, assumed=True)

    def sight(self, viewer: Figure, target: Figure) -> Sight:
        return Sight(True)

    def sees(self, viewer: Figure, target: Figure) -> bool:
        return True

    def may_see(self, viewer: Model, target: Model) -> bool:
        return True

    def hidden(self, model: Model) -> bool:
        return True

    def glimpses(self, watcher: Model, mover: Model, route: Route | None, paces: Sequence[int]) -> Iterator[int]:
        return iter(paces)

    def in_smoke(self, figure: Figure, noxious: bool = False) -> list[int]:
        clouds = [n for n, cloud in enumerate(self.battle.clouds) if cloud.noxious or not noxious]
        claim = f"{self.battle.models[figure.id].name} is in {'noxious ' * noxious}Smoke, or passes through it"
        return clouds[:1] if clouds and told(self.battle, f"{figure.id}:smoke:{noxious}", claim) else []

    def on_route(self, model: Model, route: Route, along: int) -> Figure:
        return self.figure(model).moved(END, Stance.STANDING) if along else self.figure(model)

    def fall(self, model: Model, spot: Spot) -> Fall:
        return Fall(HERE, 0, Stance.STANDING)

    def fling(self, model: Model, away: tuple[float, float], length: int) -> tuple[Fall, list[Model]]:
        others = [m for m in self.models if m is not model and m.stance is Stance.STANDING]
        hit = [m for m in others if told(self.battle, f"{model.id}>{m.id}", f"{model.name} crosses {m.name}'s base")]
        return self.fall(model, HERE), hit

    def describe(self, spot: Spot) -> str:
        return "on the table"

    def check_rest(self, model: Model | None, spot: Spot) -> Stance:
        return Stance.STANDING

    def stance_at(self, model: Model, spot: Spot) -> Stance | None:
        return Stance.STANDING

    def beside(self, model: Model | None, other: Figure, near: Spot, charging: bool = False) -> list[Spot]:
        return [HERE]

    def settle(self, model: Model, spot: Spot, charging: bool = False) -> tuple[Spot, Stance]:
        return HERE, Stance.STANDING

    def centre(self) -> Spot:
        return HERE

    def note_contact(self, model: Model, foes: Sequence[Model]) -> None:
        pairs = [pair for pair in self.battle.contacts if model.id not in pair]
        self.battle.contacts = sorted({*pairs, *((min(model.id, m.id), max(model.id, m.id)) for m in foes)})


def ruler_of(battle: Battle) -> Ruler:
    return Witness(battle) if battle.options.companion else Ruler(battle)

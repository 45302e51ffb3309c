"""Rider and mount, parting and joining."""

from tablewright.engine.log import Kind, tell
from tablewright.engine.prompts import choose
from tablewright.engine.questions import Option, labelled
from tablewright.games.drowned_earth.placing import set_down
from tablewright.games.drowned_earth.state import Battle, Model, Place
from tablewright.games.drowned_earth.terrain import Figure, Stance
from tablewright.games.drowned_earth.witness import ruler_of


def _lost(*halves: Model) -> list[tuple[Model, int]]:
    return [(half, half.profile.wounds - half.wounds) for half in halves]


def _carry_over(lost: list[tuple[Model, int]]) -> None:
    """A half keeps the Wounds that it has lost when its card changes. That alone fells nobody."""
    for half, count in lost:
        half.wounds = max(1, half.profile.wounds - count) if half.wounds else 0


def _separate(battle: Battle, rider: Model) -> Model:
    """Leaves the mount where the model was, and the rider still to be set down."""
    mount = battle.models[rider.partner]
    lost = _lost(rider, mount)
    rider.mounted, rider.name, rider.place = False, rider.card.rider.name if rider.card.rider else "", Place.RESERVE
    mount.place, mount.at, mount.activated, mount.stealthed = Place.TABLE, rider.at, rider.activated, rider.stealthed
    _carry_over(lost)
    mount.at, mount.stance = ruler_of(battle).settle(mount, rider.at, charging=True)
    return mount


async def _set_rider_down(battle: Battle, rider: Model, by: Figure) -> None:
    ruler = ruler_of(battle)
    at = await set_down(ruler, rider.seat, f"Where is {rider.name} set down?", rider, by, "cavalry")
    rider.at, rider.stance = ruler.settle(rider, at or by.at)
    rider.place = Place.TABLE


async def _share(rider: Model, mount: Model, gone: list[Model]) -> None:
    """The owner deals out the AP and the tokens, which the rider holds until now."""
    halves = [Option(one.id, one.name, one, spot=one.id) for one in (rider, mount) if one not in gone]
    if not halves:
        return

    async def to_mount(count: int, what: str, shares: range) -> int:
        options = labelled({n: f"{count - n} to {rider.name}, {n} to {mount.name}" for n in shares})
        return int(await choose(rider.seat, f"Share out the {what}", options, offer="share"))

    ap = rider.ap
    able = bool(mount.wounds) and not mount.inert
    given = await to_mount(ap, "AP", range(ap + 1)) if rider.wounds and able else ap * able
    rider.ap = mount.ap = 0
    rider.gain_ap(ap - given)
    mount.gain_ap(given)
    fire = rider.fire
    mount.fire = await to_mount(fire, "Fire Tokens", range(fire + 1)) if len(halves) > 1 else fire * (rider in gone)
    rider.fire -= mount.fire
    if rider.blind and await choose(rider.seat, "Who stays Blind?", halves, offer="share") is mount:
        rider.blind, mount.blind = False, True
    if rider.slow and await choose(rider.seat, "Who stays Slowed?", halves, offer="share") is mount:
        rider.slow, mount.slow, mount.newly_slowed = None, rider.slow, rider.newly_slowed
    for one in (rider, mount):
        one.fire *= one.stance is not Stance.SWIMMING


async def dismount(battle: Battle, rider: Model, separation: Figure) -> None:
    mount = _separate(battle, rider)
    await _set_rider_down(battle, rider, separation)
    tell(Kind.EVENT, rider.ref, " dismounts from ", mount.ref, ".", by=rider.seat, rule="cavalry")
    await _share(rider, mount, [])
    able = [one for one in (rider, mount) if one.ap] or [rider]
    options = [Option(one.id, one.name, one, spot=one.id) for one in able]
    battle.active = (await choose(rider.seat, "Who goes on with this activation?", options, offer="continue")).id
    rider.activated = mount.activated = True
    (mount if battle.active == rider.id else rider).end_activation()


async def unhorse(battle: Battle, rider: Model, gone: list[Model]) -> None:
    """One half has no Wounds left. Whichever is still Conscious stays in any fight that the model was in."""
    foes = ruler_of(battle).engaged(rider)
    mount = _separate(battle, rider)
    if mount.wounds and foes:
        ruler = ruler_of(battle)
        mount.at = next(iter(ruler.beside(mount, ruler.figure(foes[0]), mount.at, charging=True)), mount.at)
    ruler = ruler_of(battle)
    ruler.note_contact(mount, foes)
    by = ruler.figure(mount)
    if rider.wounds and foes and (spots := ruler.beside(rider, ruler.figure(foes[0]), mount.at, charging=True)):
        rider.at, rider.stance = ruler.settle(rider, spots[0], charging=True)
        rider.place = Place.TABLE
    elif rider not in gone:
        await _set_rider_down(battle, rider, by)
    tell(Kind.EVENT, rider.ref, " and ", mount.ref, " are parted.", rule="cavalry")
    await _share(rider, mount, gone)
    if battle.active == rider.id and not rider.wounds:
        battle.active = mount.id


def remount(battle: Battle, rider: Model) -> None:
    mount = battle.models[rider.partner]
    engaged = bool(ruler_of(battle).engaged(mount))
    ruler_of(battle).note_contact(rider, ruler_of(battle).engaged(mount))
    lost = _lost(rider, mount)
    rider.mounted, rider.name, mount.place = True, rider.card.name, Place.RIDDEN
    _carry_over(lost)
    rider.at, rider.stance = ruler_of(battle).settle(rider, mount.at, charging=engaged)
    rider.fire = 0 if rider.stance is Stance.SWIMMING else rider.fire + mount.fire
    rider.blind, rider.stealthed = rider.blind or mount.blind, rider.stealthed and mount.stealthed
    if mount.slow:
        own = rider.slow or (0, 0)
        rider.slow, rider.newly_slowed = (max(own[0], mount.slow[0]), max(own[1], mount.slow[1])), True
    mount.ap, mount.fire, mount.blind, mount.slow = 0, 0, False, None
    rider.gain_ap(0)
    tell(Kind.EVENT, rider.ref, " is back in the saddle.", by=rider.seat, rule="cavalry")

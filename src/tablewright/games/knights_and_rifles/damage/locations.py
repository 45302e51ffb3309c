"""Where a hit lands."""

from typing import NamedTuple

from tablewright.games.knights_and_rifles.state import Build

ARM_OFF, LEG_OFF, HEAD_OFF = 1, 2, 3
AIM_LOW = 2


class Location(NamedTuple):
    """`penalty` is for aiming at it. A serious wound there `gives` restrictions; a `blunt` one may give others.

    Armour protects it unless it lacks the keyword that it `needs`, or has the one that leaves it `bare`.
    """

    name: str
    penalty: int
    bonus: int = 0
    gives: tuple[str, ...] = ("serious-injury",)
    blunt: tuple[str, ...] = ()
    wrecks: tuple[str, ...] = ("immanent-structural-failure",)
    severs: int = 0
    head: bool = False
    needs: str = ""
    bare: str = ""


_DAZED = ("dazed", "serious-injury")
TORSO = Location("torso", 1)
WING = Location("wing", 1, gives=("crippled-arm",), severs=ARM_OFF, bare="partial")
LEG = Location("leg", 2, gives=("crippled-leg",), severs=LEG_OFF, bare="partial")
ARM = Location("arm", 3, gives=("crippled-arm",), severs=ARM_OFF, bare="partial")
LIMBS = (WING, LEG, ARM)
VITALS = Location("vitals", 3, 2, ("inner-bleeding", "serious-injury"))
HEAD = Location("head", 3, 4, _DAZED, head=True)
FACE = Location("face", 4, 2, _DAZED, head=True, needs="full")
NECK = Location("neck", 5, 2, blunt=("dazed",), severs=HEAD_OFF)
EYES = Location("eyes", 6, 4, ("crippled-eye", *_DAZED), head=True, needs="sealed")
HULL, TURRET = Location("hull", 3), Location("turret", 2)
ENGINE = Location("engine", 3, 2, wrecks=("reduced-speed",))
PROPULSION = Location("propulsion", 3, 2, wrecks=("reduced-speed",))
CONTROLS = Location("controls", 3, 4, wrecks=("difficult-to-control",))
WEAPON = Location("weapon", 4, 4, wrecks=("weapon-destroyed",))
OF_VEHICLES = (HULL, TURRET, ENGINE, PROPULSION, CONTROLS, WEAPON)
# An attempt holds a location as its place here. The first stands for one left to the die.
LOCATIONS = [TORSO, TORSO, LEG, ARM, VITALS, HEAD, FACE, NECK, EYES, WING, *OF_VEHICLES]


def by_die(build: Build) -> tuple[Location, ...]:
    """What each face of a d6 hits."""
    if "front_armor" in build.printed:
        return OF_VEHICLES if build.printed["guns"] else (HULL, HULL, ENGINE, PROPULSION, CONTROLS, HULL)
    if build.thing:
        return (TORSO,) * 6
    leg = LEG if build.legs else TORSO
    second = ARM if build.arms else WING if build.wings else leg
    return leg, second, WING if build.wings else TORSO, TORSO, VITALS, HEAD

"""All the shelves. Nothing is read until one is used."""

from collections import ChainMap
from collections.abc import Mapping
from typing import Any

from tablewright.games.knights_and_rifles.catalogue import reference, world
from tablewright.games.knights_and_rifles.catalogue.items import AnyItem, Armour, Gear, Weapon
from tablewright.games.knights_and_rifles.catalogue.shelf import Shelf

WEAPONS = Shelf(Weapon, "arms")
ARMOUR = Shelf(Armour, "armour")
GEAR = Shelf(Gear, "gear")
_OWNED: list[Any] = [GEAR, ARMOUR, WEAPONS]
ITEMS: Mapping[str, AnyItem] = ChainMap(*_OWNED)

ERA_BASELINES = Shelf(world.EraBaseline, "equipment", "era-baselines")
STACKS = Shelf(reference.Stack, "equipment", "stacks")
DURABILITY = Shelf(reference.Durability, "equipment", "durability")
CURRENCY = Shelf(world.Currency, "equipment", "currency")
SOFTWARE = Shelf(world.Software, "equipment", "software")
SOFTWARE_TASKS = Shelf(reference.TaskRow, "equipment", "assisted-tasks", "basic-tasks")
ON_BOARD = Shelf(reference.OnBoardComputer, "equipment", "on-board")
EXPERTISES = Shelf(world.Expertise, "equipment", "expertises")
TOOLKIT_UPGRADES = Shelf(reference.ToolkitUpgrade, "equipment", "toolkit-upgrades")
KEYWORDS = Shelf(world.KeywordHelp, "equipment", "armour-keywords", "melee-keywords", "ranged-keywords")
AMMUNITION = Shelf(world.Ammunition, "equipment", "ammunition")
ACTIVE_DEFENSE = Shelf(reference.ActiveDefense, "equipment", "active-defense")
PROJECTILES = Shelf(reference.Projectile, "equipment", "projectiles")
CIRCUMSTANCES = Shelf(world.Circumstance, "circumstances")

SHELVES: tuple[Shelf[Any], ...] = tuple(shelf for shelf in list(globals().values()) if isinstance(shelf, Shelf))

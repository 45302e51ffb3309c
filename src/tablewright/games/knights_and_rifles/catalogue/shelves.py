"""All the shelves. Nothing is read until one is used."""

from collections import ChainMap
from collections.abc import Mapping
from typing import Any

from tablewright.games.knights_and_rifles.catalogue import cast, reference, vehicles, world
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

BANDS = Shelf(
    reference.Band, "tasks", "charge", "crafting-time", "slam", "blast-radius", "turning-distance", "collision"
)
SEARCH_TIMES = Shelf(reference.SearchTime, "tasks", "search-time")
FALLS = Shelf(reference.Fall, "tasks", "falling")
HIGH_JUMPS = Shelf(reference.HighJump, "tasks", "high-jump")
TRAVEL_MODES = Shelf(reference.TravelMode, "tasks", "travel-modes")
RESEARCH = Shelf(reference.ResearchSubject, "tasks", "research")

CRAFTS = Shelf(world.Craft, "society", "craft-materials", "craft-categories", "craft-eras")
SETTINGS = Shelf(world.Setting, "society", "settings")
HOMES = Shelf(reference.Home, "society", "homes")
SERVICES = Shelf(world.Service, "society", "services")
PRICE_CONDITIONS = Shelf(reference.PriceCondition, "society", "prices")
RANKS = Shelf(cast.Rank, "society", "military-ranks", "civil-ranks")
SUBORDINATES = Shelf(reference.Subordinates, "society", "subordinates")

ANCESTRIES = Shelf(cast.Ancestry, "cast", "humans", "ancestries")
NPC_LEVELS = Shelf(cast.NpcLevel, "cast", "npc-levels")
NPC_DETAILS = Shelf(
    cast.NpcDetail, "cast", "npc-clothing", "npc-attitude", "npc-drive", "npc-motivation", "npc-behavior", "npc-stress"
)
NPCS = Shelf(
    cast.Npc, "cast", "generic", "sword-and-sorcery", "swashbuckling", "soldiers-of-fortune", "cyberpunk", "space-opera"
)
ANIMALS = Shelf(cast.Animal, "cast", "animals")
MONSTERS = Shelf(cast.MonsterTemplate, "cast", "monsters")
AILMENTS = Shelf(cast.Ailment, "cast", "diseases", "poisons")

PROPULSION = Shelf(vehicles.Propulsion, "vehicles", "propulsion")
PLATINGS = Shelf(reference.Letter, "vehicles", "platings")
VEHICLES = Shelf(vehicles.Vehicle, "vehicles", "vehicles")
GOINGS = Shelf(reference.Letter, "travel", "goings")
FAST_TRANSPORT = Shelf(reference.FastTransport, "travel", "fast-transport")
PASSENGER_HITS = Shelf(reference.PassengerHit, "travel", "passenger-hits")
TRANSPORT = Shelf(vehicles.Transport, "travel", "transport")
ORBITS = Shelf(reference.Orbit, "travel", "orbits")
INTERPLANETARY = Shelf(reference.Interplanetary, "travel", "interplanetary")
INTERSTELLAR = Shelf(reference.Interstellar, "travel", "interstellar")

STRUCTURES = Shelf(world.Structure, "places", "walls", "doors", "locks", "buildings")
ENVIRONMENTS = Shelf(world.Environment, "places", "atmospheres", "gravities", "extremes", "seasons")
DAILY_TEMPERATURE = Shelf(reference.DailyTemperature, "places", "daily-temperature")
PLANETS = Shelf(world.Planet, "places", "planets")
MASSES = Shelf(reference.Mass, "conversions", "masses")
DOLLARS = Shelf(reference.Price, "conversions", "dollars")
THICKNESS = Shelf(reference.Thickness, "conversions", "thickness")

SHELVES: tuple[Shelf[Any], ...] = tuple(shelf for shelf in list(globals().values()) if isinstance(shelf, Shelf))

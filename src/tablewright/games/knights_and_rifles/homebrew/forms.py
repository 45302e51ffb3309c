"""The GM's forms for homebrew."""

from __future__ import annotations

import json
from typing import Any

from tablewright.engine.log import Kind, tell
from tablewright.engine.offers import Offer, Role
from tablewright.engine.questions import Flag, Form, Json, ListOf, Number, OneOf, Option, Text, labelled
from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles.catalogue import shelves
from tablewright.games.knights_and_rifles.catalogue.entry import MOST_BYTES, Fault, decoded
from tablewright.games.knights_and_rifles.catalogue.homebrew import brewed
from tablewright.games.knights_and_rifles.catalogue.items import Use
from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.catalogue.spreadsheet import read_cell
from tablewright.games.knights_and_rifles.homebrew.brews import Brew, adopt, brew_of, read_brew
from tablewright.games.knights_and_rifles.state import GM, TRAITS, Campaign
from tablewright.games.knights_and_rifles.tasks.planning import Fields


class _Pack(Text):
    """Text that keeps its spaces and empty lines."""

    def parse(self, answer: Json) -> str:
        if not isinstance(answer, str) or not answer.strip() or len(answer) > self.most:
            raise self.refuse(f"give text of up to {self.most:,} characters")
        return decoded("The text", answer.encode("utf-8", "replace"))


def _forms(state: Campaign) -> list[Offer]:
    def number(label: str) -> Text:
        return Text(label, 12, optional=True)

    def entry(section: str, figures: dict[str, Any]) -> Brew:
        text = f"[[{section}]]\n" + "".join(f"{name} = {_toml(value)}\n" for name, value in figures.items())
        try:
            return read_brew("pack.toml", text, brew_of(state))
        except Illegal as refusal:
            raise Illegal(
                refusal.message.partition(", ")[2].partition(", ")[2].capitalize() or refusal.message
            ) from None

    def ask_gear() -> Form[Brew]:
        fields: Fields = {
            "name": Text("Name", example="Flintlock carbine", hint="The name of a catalogue entry changes that entry."),
            "like": Text("Like which entry?", optional=True, hint="Figures left blank are taken from it."),
            "kind": OneOf(
                "Kind",
                labelled({kind: kind.title() for kind in ("weapon", "shield", "armour", "helmet", "gear")}),
                True,
            ),
            "period": OneOf("From", labelled({each.value: each.capitalize() for each in Period}), True),
            **{
                name: number(name.title())
                for name in (
                    "expense",
                    "load",
                    "impact",
                    "damage",
                    "accuracy",
                    "deflection",
                    "range",
                    "resistance",
                    "grade",
                )
            },
            "ammo": Text("Ammo", 30, optional=True, example="4 magazine"),
            "keywords": Text("Keywords", 200, optional=True, example="edged, two-handed"),
            "use": OneOf("Gear for", labelled({each.value: each.capitalize() for each in Use}), True),
            "note": Text("Note", 400, optional=True),
        }

        def make(**cells: str | None) -> Brew:
            try:
                figures = {
                    name: value
                    for column, cell in cells.items()
                    if cell
                    for name, value in read_cell(column, cell).items()
                }
                item = brewed(figures, {**shelves.ITEMS, **state.world.items})
            except Fault as fault:
                raise Illegal(f"{str(fault)[0].upper()}{str(fault)[1:]}.") from None
            return Brew({item.id: item})

        return Form(
            "",
            fields,
            make,
            None,
            lambda rng: {"name": "Boar Spear", "like": "Lance", "damage": str(rng.randint(1, 5))},
        )

    def ask_creature() -> Form[Brew]:
        usual = {
            "active": 1,
            "passive": 8,
            "parry": 8,
            "armor": 8,
            "stamina": 9,
            "serious": 6,
            "precision": 3,
            "impact": 4,
            "damage": 4,
            "range": 0,
        }
        labels = {
            "active": "Valor, Wits and Spirit",
            "passive": "Defense, Caution and Resolve",
            "serious": "Serious threshold",
            "range": "Range, or 0 for melee",
        }
        fields: Fields = {
            "name": Text("Name", 40, example="Bog lurker"),
            **{
                name: Number(labels.get(name, name.title()), int(name == "stamina"), 999, value)
                for name, value in usual.items()
            },
        }

        def make(name: str, precision: int, impact: int, damage: int, range: int, **figures: int) -> Brew:
            attack = {
                "name": "Attack",
                "precision": precision,
                "impact": impact,
                "damage": damage,
                "range": range or 3,
                "ranged": range > 0,
            }
            return entry(
                "npc", {"name": name, **figures, "critical": min(999, figures["serious"] + 4), "attacks": [attack]}
            )

        return Form("", fields, make)

    def ask_strength() -> Form[Brew]:
        tasks = sorted(
            (Option(task.id, task.name, task.id) for task in state.all_tasks().values() if task.trait),
            key=lambda each: each.label,
        )
        values = (
            "move",
            "defense",
            "parry",
            "caution",
            "resolve",
            "armor",
            "impression",
            "presence",
            "stamina",
            "wealth",
            "precision",
            "damage",
        )
        fields: Fields = {
            "name": Text("Name", example="Sea Legs"),
            "restriction": Flag("It is a restriction"),
            "cost": Number("Picks", 0, 20, 1),
            "text": Text("What it is", 300, optional=True),
            "tasks": ListOf("Tasks that it changes", OneOf("Task", tasks), 0, 6),
            "bonus": Number("By", -10, 10, 2),
            "value": OneOf("A value that it changes", labelled({name: name.title() for name in values}), True),
            "change": Number("By", -10, 10, 1),
        }

        def make(
            restriction: bool, tasks: list[str], bonus: int, value: str | None, change: int, **figures: Any
        ) -> Brew:
            figures |= {"bonuses": [{"tasks": tasks, "add": bonus}]} if tasks else {}
            figures |= {"values": [{"of": value, "add": change}]} if value else {}
            return entry(
                "restriction" if restriction else "strength",
                {name: each for name, each in figures.items() if each != ""},
            )

        return Form("", fields, make)

    def ask_task() -> Form[Brew]:
        fields: Fields = {
            "name": Text("Name", example="Forge a Seal"),
            "trait": OneOf("Trait", labelled({name: name.title() for name in (*TRAITS, "impression", "presence")})),
            "target": Text(
                "Target number", 100, initial="9", hint="A number, or a formula such as 2 + target.caution."
            ),
            "time": Text("Time", 20, initial="1 turn"),
            "success": Text("On a success they…", 200, example="make a passable copy."),
            "fatigue": Text("Fatigue on a failure", 20, optional=True, example="1d6"),
        }

        def make(success: str, fatigue: str, **figures: str) -> Brew:
            outcomes = {
                "success": [{"do": "tell", "text": success}],
                "failure": [{"do": "fatigue", "amount": fatigue}] * bool(fatigue),
            }
            return entry("task", figures | outcomes | ({"whom": "other"} if "target." in figures["target"] else {}))

        return Form(
            "",
            fields,
            make,
            None,
            lambda rng: {
                "name": "Juggle",
                "trait": "valor",
                "target": "9",
                "time": "1 turn",
                "success": "keeps them up.",
            },
        )

    forms = {"gear": ask_gear, "creature": ask_creature, "strength": ask_strength, "task": ask_task}
    return [
        Offer(
            f"brew.{what}",
            f"Your own {what}",
            lambda new: adopt(state, new, "Homebrew"),
            ask,
            Role.EDIT,
            verb="Save",
            rule="homebrew",
            weight=0.1,
        )
        for what, ask in forms.items()
    ]


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{name} = {_toml(each)}" for name, each in value.items()) + " }"
    return (
        "[" + ", ".join(map(_toml, value)) + "]" if isinstance(value, list) else json.dumps(value, ensure_ascii=False)
    )


def edits(state: Campaign) -> list[Offer]:
    def ask_pack() -> Form[tuple[Brew, str]]:
        def make(file: str, text: str) -> tuple[Brew, str]:
            return read_brew(file or "The text", text, brew_of(state)), file or "Homebrew"

        example = '[[weapon]]\nname = "Boar Spear"\nlike = "Lance"\n'
        return Form(
            "",
            {
                "text": _Pack("A pack or a sheet", MOST_BYTES, lines=12, example=example),
                "file": Text("Its name", 80, optional=True),
            },
            make,
        )

    def ask_removal() -> OneOf[tuple[int, str]]:
        parts = enumerate(brew_of(state).parts)
        return OneOf(
            "Which?", [Option(f"{n}:{key}", each.name, (n, key)) for n, part in parts for key, each in part.items()]
        )

    def remove(choice: tuple[int, str]) -> None:
        gone = brew_of(state).parts[choice[0]].pop(choice[1])
        tell(Kind.EDIT, f"The table's own {gone.name} is taken out. Whoever has it keeps it.", to=(GM,))

    offers = [
        Offer(
            "brew.pack",
            "Paste a pack or a sheet",
            lambda answer: adopt(state, *answer),
            ask_pack,
            Role.EDIT,
            verb="Add",
            rule="homebrew",
            weight=0.1,
        ),
        *_forms(state),
    ]
    return (
        [*offers, Offer("brew.remove", "Take out one of your own entries", remove, ask_removal, Role.EDIT)]
        if len(brew_of(state))
        else offers
    )

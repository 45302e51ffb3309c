"""Setting things by hand. A hosted table asks for consent first."""

from __future__ import annotations

from functools import partial
from typing import Any

from tablewright.engine.log import Kind, Seat, in_words, tell
from tablewright.engine.offers import Offer, Role
from tablewright.engine.places import Point, Position
from tablewright.engine.questions import Flag, Form, Number, OneOf, Option, Question, SomeOf, Text, labelled
from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth import crews, damage, founding, options
from tablewright.games.drowned_earth.placing import spot
from tablewright.games.drowned_earth.state import SEATS, Award, Battle, Chore, Marker, Model, Options, Place
from tablewright.games.drowned_earth.terrain import Stance, read_table
from tablewright.games.drowned_earth.terrain.files import LARGEST
from tablewright.games.drowned_earth.witness import ruler_of

_YES_NO = [Option("yes", "Yes", True), Option("no", "No", False)]
_SWITCHES = {"activated": "Has activated", "stealthed": "Stealthed", "blind": "Blind", "commanded": "Has Commanded"}
_COUNTS = {"wounds": ("Wounds left", 20), "ap": ("AP", 9), "fire": ("Fire Tokens", 9)}


def _models(battle: Battle, *places: Place) -> OneOf[Model]:
    models = [model for model in battle.models.values() if model.place in places]
    return OneOf("Which model?", [Option(m.id, f"{m.name} ({battle.sides[m.seat].name})", m) for m in models])


def _seats(battle: Battle) -> list[Option[Seat]]:
    return labelled({seat: battle.sides[seat].name for seat in SEATS})


def _somewhere(battle: Battle) -> Point:
    return Point("Where?", battle.table.bounds, lambda: [("The centre", ruler_of(battle).centre())])


def _let_go(battle: Battle, model: Model) -> None:
    for marker in battle.carried(model):
        marker.at, marker.carrier = model.at, ""


def _set_model(battle: Battle, model: Model, note: str, unnote: bool, **given: Any) -> None:
    changes = {name: value for name, value in given.items() if value is not None}
    wounds, joined = changes.get("wounds", model.wounds), model.mounted or model.place is Place.RIDDEN
    if wounds > model.profile.wounds or changes.get("ap", 0) > model.profile.ap[1]:
        raise Illegal(f"{model.name} has at most {model.profile.wounds} Wounds and {model.profile.ap[1]} AP.", "damage")
    if joined and (not wounds or changes.get("prone") or changes.get("out")):
        raise Illegal("Cavalry must dismount before either half can be Prone or Unconscious.", "cavalry")
    if not (changes or note or unnote):
        raise Illegal("That would change nothing.", "corrections")
    labels = _SWITCHES | {name: label for name, (label, _) in _COUNTS.items()}
    labels |= {"prone": "Prone", "slow": "Slowed", "weapons": "Weapons", "out": "Taken Out"}
    words = [f"{labels[name]}: {('no', 'yes')[v] if isinstance(v, bool) else v}" for name, v in changes.items()]
    for name in (*_SWITCHES, *_COUNTS):
        setattr(model, name, changes.get(name, getattr(model, name)))
    if "prone" in changes and model.stance in (Stance.STANDING, Stance.PRONE):
        model.stance = Stance.PRONE if changes["prone"] else Stance.STANDING
    if "slow" in changes:
        model.slow = None if changes["slow"] == "0/0" else (int(changes["slow"][0]), int(changes["slow"][2]))
    if changes.get("weapons") == "working":
        model.jammed, model.ruined, model.uses = [], [], {}
    elif "weapons" in changes:
        model.jammed = [weapon.name for weapon in model.profile.weapons if weapon.ranged]
    model.notes = [*([] if unnote else model.notes), *([note] if note else [])][-5:]
    if changes.get("out"):
        model.place, model.wounds, model.ap = Place.TAKEN_OUT, 0, 0
    if model.down:
        damage.go_down(battle, model)
    if not model.wounds:
        _let_go(battle, model)
    words += ["tokens cleared"] * unnote + [f"a token, “{note}”"] * bool(note)
    tell(Kind.CORRECTION, model.ref, f" is corrected. {in_words(words)}.", rule="corrections")


def _model_fields(battle: Battle) -> dict[str, Question[Any]]:
    slows = labelled({f"{a}/{b}": f"−{a}/−{b}" for a in range(4) for b in range(a, 5)})
    return {
        "model": _models(battle, Place.TABLE, Place.RIDDEN),
        **{n: OneOf(text, labelled({k: str(k) for k in range(most + 1)}), True) for n, (text, most) in _COUNTS.items()},
        **{name: OneOf(text, _YES_NO, True) for name, text in (_SWITCHES | {"prone": "Prone"}).items()},
        "slow": OneOf("Slowed", slows, True),
        "weapons": OneOf("Weapons", labelled({"working": "All working", "Jammed": "Ranged ones Jammed"}), True),
        "out": OneOf("Taken Out", _YES_NO[:1], True),
        "note": Text("Add a token of your own", 20, optional=True),
        "unnote": Flag("Clear such tokens"),
    }


def _put_model(battle: Battle, model: Model, at: Position) -> None:
    stance = ruler_of(battle).check_rest(model, spot(at))
    if model.place is Place.TAKEN_OUT:
        model.wounds = 1
    model.at, model.place = spot(at), Place.TABLE
    damage.put(model, Stance.PRONE if model.stance is Stance.PRONE and stance is Stance.STANDING else stance)
    if model.down:
        damage.go_down(battle, model)
    tell(Kind.CORRECTION, model.ref, f" is put {ruler_of(battle).describe(model.at)}.", rule="corrections")


def _set_contact(battle: Battle, model: Model, stance: Stance | None, foes: list[Model]) -> None:
    foes = [foe for foe in foes if foe.seat != model.seat]
    ruler_of(battle).note_contact(model, foes)
    damage.put(model, stance or model.stance)
    words = f" is {model.stance.title()}, and touches {in_words([foe.name for foe in foes]) or 'no enemy'}."
    tell(Kind.CORRECTION, model.ref, words, rule="corrections")


def _put_marker(battle: Battle, marker: Marker, control: Seat | None, at: Position = (0, 0, 0)) -> None:
    ruler_of(battle).check_rest(None, spot(at))
    marker.at, marker.carrier, marker.gone, marker.control = spot(at), "", False, control or ""
    held = f", controlled by {battle.sides[control].name}" if control else ""
    tell(Kind.CORRECTION, f"{marker.name.capitalize()} is put {ruler_of(battle).describe(marker.at)}{held}.")


def _set_side(battle: Battle, seat: Seat, points: int, pass_tokens: int) -> None:
    side = battle.sides[seat]
    side.awards += [Award(points, "a correction")] * bool(points)
    side.pass_tokens = max(0, side.pass_tokens + pass_tokens)
    words = f" now have {side.score} VP, and Pass Tokens: {side.pass_tokens}."
    tell(Kind.CORRECTION, battle.ref(seat), words, rule="corrections")


def _set_turn(battle: Battle, turn: int, mover: Seat) -> None:
    battle.turn, battle.mover, battle.active, battle.commanding, battle.chain = turn, mover, "", False, []
    tell(Kind.CORRECTION, f"It is Turn {turn}, and for ", battle.ref(mover), " to activate.", rule="corrections")


def _set_rules(battle: Battle, **given: Any) -> None:
    before, battle.options = battle.options, options.make_options(companion=battle.options.companion, **given)
    changed = [name for name in Options.__struct_fields__ if getattr(before, name) != getattr(battle.options, name)]
    labels = {name: question.label for name, question in options.house_rules(before).items()}
    words = [f"{labels[name]}: {given[name]}" if name in given else "Model sizes" for name in changed]
    tell(Kind.CORRECTION, f"House rules changed. {'; '.join(words) or 'Nothing differs'}.", rule="corrections")


def _own_crew(battle: Battle, seat: Seat, text: str) -> None:
    crew = crews.parse_crew(text, "Your crew")
    founding.enlist(battle, seat, crew)
    cost = crews.cost(crew)
    tell(Kind.CORRECTION, battle.ref(seat), f" take the field, with {cost} points.", by=seat, rule="crews")
    founding.warn_of_size(battle)


def _own_table(battle: Battle, text: str) -> None:
    battle.table = read_table(text)
    if centre := battle.markers.get("centre"):
        centre.at = ruler_of(battle).centre()
    tell(Kind.CORRECTION, f"The table is now {battle.table.name or 'one of our own'}.", rule="corrections")
    founding.warn_of_table(battle.table)


def untouched(battle: Battle) -> bool:
    """Whether crews, table and house rules can still be changed."""
    opening = bool(battle.agenda) and battle.agenda[0].chore in (Chore.GRUDGE, Chore.INITIATIVE)
    return opening and not battle.busy and not any(side.sworn for side in battle.sides.values())


def offers(battle: Battle, seat: Seat) -> list[Offer]:
    def fix(id: str, label: str, run: Any, fields: Any) -> Offer:
        def form() -> Form[dict[str, Any]]:
            return Form(label, fields(), dict)

        return Offer(id, label, lambda given: run(battle, **given), form, Role.CORRECTION, rule="corrections")

    on_screen = not battle.options.companion
    if untouched(battle):
        paste = partial(Text, "Paste a crew file", 60_000, lines=12)
        table = partial(Text, "Paste a table file", LARGEST, lines=12)
        return [
            *[Offer("set_table", "Use my own table", partial(_own_table, battle), table, Role.CORRECTION)] * on_screen,
            fix("house_rules", "Set house rules", _set_rules, lambda: options.house_rules(battle.options)),
            Offer("own_crew", "Change my crew", partial(_own_crew, battle, seat), paste, Role.CORRECTION, rule="crews"),
        ]
    if battle.busy or battle.agenda or battle.winners is not None:
        return []

    def placing() -> dict[str, Question[Any]]:
        return {"model": _models(battle, Place.TABLE, Place.TAKEN_OUT, Place.LEFT), "at": _somewhere(battle)}

    def marking() -> dict[str, Question[Any]]:
        markers = OneOf("Which marker?", [Option(m.id, m.name.capitalize(), m) for m in battle.markers.values()])
        place = {"at": _somewhere(battle)} if on_screen else {}
        return {"marker": markers, **place, "control": OneOf("Controlled by", _seats(battle), True)}

    def contacts() -> dict[str, Question[Any]]:
        models, stances = _models(battle, Place.TABLE), labelled({stance: stance.title() for stance in Stance})
        return {"model": models, "stance": OneOf("Stance", stances, True), "foes": SomeOf("Touches", models.options)}

    def scoring() -> dict[str, Question[Any]]:
        changes = {"points": Number("Add VP", -20, 20, 0), "pass_tokens": Number("Add Pass Tokens", -9, 9, 0)}
        return {"seat": OneOf("Whose?", _seats(battle)), **changes}

    def timing() -> dict[str, Question[Any]]:
        turn = Number("Turn", 1, max(6, battle.turn), battle.turn, usual={battle.turn: "This one"})
        return {"turn": turn, "mover": OneOf("Who activates next?", _seats(battle))}

    return [
        fix("correct_model", "Correct a model", _set_model, lambda: _model_fields(battle)),
        fix("put_model", "Put a model somewhere", _put_model, placing)
        if on_screen
        else fix("set_contact", "Set a model's stance and contacts", _set_contact, contacts),
        *[fix("put_marker", "Put a marker somewhere", _put_marker, marking)] * bool(battle.markers),
        fix("correct_score", "Correct the score", _set_side, scoring),
        fix("correct_turn", "Correct the Turn", _set_turn, timing),
    ]

"""Small positions. Places are in inches here; two ordinary bases touch when their centres are 1.18 apart."""

from msgspec.structs import replace

from tablewright.engine.cup import Cup
from tablewright.engine.match import Match
from tablewright.games.drowned_earth import DrownedEarth, skills
from tablewright.games.drowned_earth.profiles import Crew, Profile, Type, Weapon
from tablewright.games.drowned_earth.state import Battle, Model, Options, Place, Scenario, Side
from tablewright.games.drowned_earth.terrain import Kind, Piece, Stance, Table

BOW, PICK = Weapon("Bow", (3, 4), (12, 18)), Weapon("Pick", (2, 3))
CARD = Profile("", (2, 4), (4, 6), 5, 4, cc=6, agility=6, marksmanship=7, intelligence=7, weapons=(BOW, PICK))
# Pairs of dice that read the same at every target number from 3 to 8.
FEAT, NAILED, PASS, FAIL, BLUNDER = (10, 1), (2, 3), (2, 10), (10, 9), (10, 10)
SAVED, HURT = (1,), (10,)


def at(x, y, z=0):
    return round(x * 100), round(y * 100), round(z * 100)


def box(kind, x0, x1, y0=0, y1=30, top=0):
    (left, near, high), (right, far, _) = at(x0, y0, top), at(x1, y1)
    return Piece(Kind(kind), (left + right) // 2, (near + far) // 2, right - left, far - near, high)


def _model(seat, id, x, y=10, z=0, *, card=None, **state):
    card = dict(card or {})
    profile = replace(CARD, name=card.pop("named", id.title()), **card)
    given = {"wounds": profile.wounds, "faction": seat, "place": Place.TABLE, "ap": 2 * (seat == "red")} | state
    given["stance"] = Stance(given.get("stance", "standing"))
    return Model(id, seat, id.title(), profile, at=at(x, y, z), **given)


def red(*place, **state):
    return _model("red", *place, **state)


def blue(*place, **state):
    return _model("blue", *place, **state)


def armed(*weapons, **card):
    return {"weapons": weapons, **card}


def cavalry(make, id, x, skills=(), **state):
    """The rider, with 5 Wounds and Toughness 4, and a mount with 4 and 6."""
    mount = {"type": Type.BEAST, "size": "D", "wounds": 4, "toughness": 6, "weapons": ()}
    halves = {"rider": replace(CARD, name=id.title()), "mount": replace(CARD, name="Mount", **mount)}
    card = {"type": Type.CAVALRY, "size": "E", "speed": (6, 9), "skills": skills, **halves}
    rider = make(id, x, card=card, mounted=True, partner="mount", **state)
    return rider, make("mount", x, card=mount, place=Place.RIDDEN, partner=id, ap=0)


class Staged(Match):
    """A match that keeps its log, and looks models up by id."""

    def __getitem__(self, id):
        return self.state.models[id]

    def do(self, *moves):
        """Each move is an offer, or an offer and its answer, for whoever is waited for."""
        for move in moves:
            offer, answer = (move, None) if isinstance(move, str) else move
            self.opening += self.play(self.waiting[0], offer, answer).entries
        return self

    @property
    def ids(self):
        return [offer.id for offer in self.moves(self.waiting[0])]

    def offer(self, id):
        return next(offer for offer in self.moves(self.waiting[0]) if offer.id == id)

    def choices(self, id):
        question = self.offer(id).question
        return [option.id for option in getattr(question, "fields", {"choice": question})["choice"].options]

    def told(self, words):
        return any(words in line for entry in self.opening for line in (entry.text(), *entry.working))

    @property
    def dice_used(self):
        """Whether exactly the scripted dice were rolled."""
        return not self._cup.script and not self._cup.thrown


def scene(*models, terrain=(), dice=(), scenario="couriers", markers=(), turn=1, onlookers=True, kit=None, **options):
    """The first model is active. Two harmless onlookers in a corner keep the Turn from ending."""
    idle = {"agility": None, "marksmanship": None, "weapons": ()}
    extra = [blue(f"idle{n}", 35, 35 - 2 * n, card=idle, ap=1) for n in range(2 * onlookers)]
    sides = {"red": Side("Reds", "A", 3), "blue": Side("Blues", "B", 1)}
    everybody = {model.id: model for model in (*models, *extra)}
    battle = Battle(Table(pieces=tuple(terrain)), Scenario(scenario), Options(**options), sides, everybody)
    battle.markers = {marker.id: marker for marker in markers}
    battle.turn, battle.initiative, battle.mover, battle.active = turn, "red", models[0].seat, models[0].id
    models[0].activated = True
    for seat in sides:
        taken = kit if kit and seat == kit.get("seat", "red") else {}
        crew = Crew("Crew", seat, [], 100, "", taken.get("leader", ""), taken.get("cards", ()), taken.get("own", ()))
        skills.equip(battle, seat, crew)
    return Staged(DrownedEarth(), battle, Cup(1, script=tuple(face for faces in dice for face in faces)))


def move(*places, offer="move"):
    return offer, [list(at(*place)) if isinstance(place, tuple) else list(at(place, 10)) for place in places]


def manoeuvre(style, x, **more):
    return "manoeuvre", {"style": style, "path": move(x)[1], **more}


def shoot(target):
    return "shoot:0", target


def fight(target):
    return "fight:1", target


def react(model, choice, point=None, offer=None):
    return offer or f"react:{model}", {"choice": choice} | ({} if point is None else {"point": round(point * 100)})


def firefight(choice, point=None):
    return react("", choice, point, "firefight")

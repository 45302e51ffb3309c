"""Playing the episode: the GM frames scenes, and the robots act in them.

Anybody may act at any time. The table waits only for those who have not yet acted in this scene, and then for the GM.
"""

from functools import partial
from typing import Any

from tablewright.engine.log import Kind, Seat, tell
from tablewright.engine.offers import Offer, Role
from tablewright.engine.questions import Form, OneOf, Option, Question, Text
from tablewright.engine.refusals import Illegal
from tablewright.games.to_serve_the_earth import attempts, closing, consequences, robots
from tablewright.games.to_serve_the_earth.ledger import post
from tablewright.games.to_serve_the_earth.state import Mission, Npc, Scene, World
from tablewright.games.to_serve_the_earth.words import NAME, PROSE, ideas, phrase, which_player


async def _end_action(world: World) -> None:
    for robot in attempts.cast_of(world):
        await consequences.roll_bad(robot)


async def _frame(world: World, mission: Mission, text: str) -> None:
    await _end_action(world)
    mission.scene, world.casts = Scene(mission.scene.number + 1, text), []
    world.serial += 1
    tell(Kind.EVENT, f"Scene {mission.scene.number}. {text}", by=world.gm, rule="scenes")


def _frame_question(world: World) -> Text:
    stock = ideas().scenes
    return Text("Where are they, and what is happening?", PROSE, lines=3, ideas=[stock[world.serial % len(stock)]])


def _complicate(world: World, scene: Scene, text: str) -> None:
    scene.complications -= 1
    world.serial += 1
    tell(Kind.STORY, text, by=world.gm)


def _embellish(seat: Seat, scene: Scene, text: str) -> None:
    scene.spare[seat] -= 1
    tell(Kind.STORY, text, by=seat)


def _reward(world: World, scene: Scene, seat: Seat) -> None:
    scene.stunning.remove(seat)
    post(world.players[seat], "A stunning success", darma=1)
    tell(Kind.DETAIL, world.players[seat].ref, ": +1 Darma for a stunning success.", by=world.gm, rule="scenes")


def _commend(world: World, scene: Scene) -> None:
    scene.commended = True
    for robot in attempts.cast_of(world):
        post(world.players[robot.seat], "A challenge overcome", karma=1)
    tell(Kind.EVENT, "A challenge overcome: +1 Karma for everybody with a robot.", by=world.gm, rule="karma")


def _npc_form(world: World) -> Form[Npc]:
    def make(robot: Any, name: str, seat: Seat) -> Npc:
        if robot is None and not name:
            raise Illegal("Choose a robot from the library, or name somebody new.", "scenes")
        return Npc(robot.name, f"{robot.model}. {robot.desire}", seat) if robot else Npc(name, "", seat)

    playing = {player.robot for player in world.players.values()}
    library = [Option(robot.id, robot.name, robot) for robot in world.robots.values() if robot.id not in playing]
    fields: dict[str, Question[Any]] = {
        "robot": OneOf("From the library", library, optional=True),
        "name": Text("Or somebody new", NAME, optional=True, ideas=["The gatekeeper"]),
        "seat": which_player(world, "Who plays them?", world.order),
    }
    return Form("", fields, make)


def _hand_over(world: World, mission: Mission, npc: Npc) -> None:
    mission.npcs = [*(other for other in mission.npcs if other.name != npc.name), npc]
    tell(Kind.EVENT, world.players[npc.seat].ref, f" plays {npc.name}.", by=world.gm, rule="scenes")


def _gm_offers(world: World, mission: Mission) -> list[Offer]:
    scene = mission.scene
    label = "Next scene" if scene.number else "Frame the first scene"
    found = [Offer("scene", label, partial(_frame, world, mission), partial(_frame_question, world), rule="scenes")]
    if scene.complications:
        run, text = (
            partial(_complicate, world, scene),
            partial(phrase, world, "What goes wrong?", ideas().complications),
        )
        found.insert(0, Offer("complicate", f"Bad details ({scene.complications})", run, text, verb="Tell it"))
    found.append(Offer("npc", "NPC", partial(_hand_over, world, mission), partial(_npc_form, world), weight=0.1))
    if any(robot.consequence for robot in attempts.cast_of(world)):
        found.append(Offer("end_action", "The action is over: roll Consequences", partial(_end_action, world)))
    if scene.overcome and not scene.commended:
        found.append(Offer("commend", "Challenge overcome: +1 Karma each", partial(_commend, world, scene)))
    for seat in scene.stunning:
        label = f"Reward {world.players[seat].title} with Darma"
        found.append(Offer(f"reward:{seat}", label, partial(_reward, world, scene, seat)))
    return [*found, closing.close_offer(world, mission)] if scene.number else found


def offers(world: World, seat: Seat) -> list[Offer]:
    mission, robot = world.mission, world.robot(seat)
    assert mission is not None
    scene = mission.scene
    if seat == world.gm:
        found = _gm_offers(world, mission)
    elif robot is None or robot.totaled:
        found = robots.offers(world, seat)
    elif scene.number and not consequences.must_spend(robot):
        found = attempts.offers(world, mission, robot)
        if scene.spare.get(seat):
            run, text = partial(_embellish, seat, scene), partial(phrase, world, "What is here?", ideas().details)
            found.append(Offer("embellish", f"Scene details ({scene.spare[seat]})", run, text, verb="Tell it"))
        if seat not in scene.acted:
            found.append(Offer("hold", "Hold back", partial(scene.acted.append, seat), role=Role.PASS, weight=0.3))
    else:
        return []
    return found


def waiting(world: World) -> list[Seat]:
    assert world.mission is not None
    scene, cast = world.mission.scene, attempts.cast_of(world)
    if spending := [robot.seat for robot in cast if robot.bad and consequences.must_spend(robot)]:
        return spending
    idle = [robot.seat for robot in cast if robot.seat not in scene.acted and not robot.totaled]
    return idle if idle and scene.number else [world.gm]

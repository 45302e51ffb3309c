"""Karma and Darma at a hosted table, when everybody taps at once."""

from concurrent.futures import ThreadPoolExecutor

import msgspec

from tablewright.games.to_serve_the_earth.sheets import Player
from tests.games.to_serve_the_earth.situations import GAME

SPENDING = ("offer", "sell", "destroy", "intercept", "buy_die")


def players(seat):
    return msgspec.convert(seat.look()["view"]["players"], dict[str, Player])


def test_points_match_the_ledger_when_seats_send_commands_from_the_same_version(server):
    _, seats = server.demo(game=GAME)
    taken, crowded = set(), 0
    for seat in ("p1", "p2", "p3", "p4"):
        seats[3].do("correct_points", {"seat": seat, "karma": 10, "darma": 4})
    with ThreadPoolExecutor(8) as pool:
        for _ in range(400):
            commands = []
            for seat in seats:
                look = seat.look()
                spending = [offer["id"] for offer in look["offers"] if offer["id"].startswith(SPENDING)]
                if spending and not spending[0].startswith("buy_die"):
                    # Two taps, with different keys.
                    commands += [(seat, spending[0], None, look["version"])] * 2
                elif move := seat.suggestion():
                    commands.append((seat, move["offer"], move["answer"], look["version"]))
            before = players(seats[0])
            replies = list(pool.map(lambda command: command[0].send(*command[1:]), commands))
            assert {reply.status_code for reply in replies} <= {200, 409, 422}
            done = [command[:2] for command, reply in zip(commands, replies, strict=True) if reply.status_code == 200]
            assert done and len(done) == len(set(done))
            for name, player in players(seats[0]).items():
                assert player.karma == sum(posting.karma for posting in player.ledger) >= 0
                assert player.darma == sum(posting.darma for posting in player.ledger) >= 0
                if not any(offer == f"sell:{name}" for _, offer in done):
                    assert player.karma >= before[name].karma
            taken |= {offer.partition(":")[0] for _, offer in done}
            crowded += len({seat for seat, offer, *_ in commands if offer.startswith(SPENDING)}) > 1
            if crowded >= 4 and "sell" in taken and taken & {"destroy", "intercept"}:
                return
    raise AssertionError("Too few Problems came to market.")

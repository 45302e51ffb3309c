"""Reading a stored state, of this format or an older one."""

from types import MappingProxyType

import pytest

from tablewright.engine.refusals import Unreadable
from tests.engine.scripts import reloaded
from tests.heist import Bank, Heist, Thief, heist, play


def rename_vaults(state):
    state["safes"] = state.pop("vaults")
    return state


def double_safes(state):
    return state | {"safes": 2 * state["safes"]}


class Third(Heist):
    format = 3
    upgrades = MappingProxyType({1: rename_vaults, 2: double_safes})


@pytest.mark.parametrize(("format", "field", "safes"), [(1, "vaults", 6), (2, "safes", 6), (3, "safes", 3)])
def test_a_state_goes_through_each_upgrade_after_its_own_format(format, field, safes):
    data = f'{{"thieves": {{"bo": {{"at": [1, 2]}}}}, "trap": [0, 0], "{field}": 3}}'.encode()
    assert Third().decode(data, format) == Bank({"bo": Thief(at=(1, 2))}, (0, 0), safes)


@pytest.mark.parametrize(
    ("data", "format", "message"),
    [
        (b'{"thieves": {}, "trap": [0, 0], "dogs": 1}', 3, "unknown field `dogs`"),
        (b'{"thieves": {"bo": {"hat": 1}}, "trap": [0, 0]}', 3, "unknown field `hat`"),
        (b'{"thieves": {}, "trap": [0, 0], "safes": 1, "dogs": 1}', 2, "unknown field `dogs`"),
        (b'{"thieves": {}, "trap": "here"}', 3, "cannot be read"),
        (b'{"thieves": {}, "tr', 2, "cannot be read"),
        (b'{"thieves": {}, "trap": [0, 0]}', 1, "cannot be upgraded from format 1"),
        (b"{}", 4, "has format 4; this version reads 3"),
        (b"{}", 0, "has format 0; this version reads 3"),
    ],
)
def test_a_state_that_cannot_be_read_whole_is_refused(data, format, message):
    with pytest.raises(Unreadable, match=message):
        Third().decode(data, format)


def test_a_suspended_action_is_upgraded_with_its_starting_state():
    class Second(Heist):
        format = 2
        upgrades = MappingProxyType({1: lambda state: state | {"safes": 3}})

    match = heist()
    play(match, "bo crack")
    match = reloaded(match, Second())
    assert (match.disputed, match.moves("bo")[0].schema["enum"], match.save().format) == (False, [1, 2, 3], 2)

"""What is remembered between seats and steps must be what would have been drawn afresh."""

import pytest

import tablewright
from tablewright.hosting import stand_ins
from tablewright.hosting.seating import Caller
from tablewright.lab.conformance import Sitting
from tablewright.registry import game_ids
from tablewright.web import forms, frame
from tablewright.web.kit import Pages


def drawn(table, member):
    caller, parts = Caller(member, next(iter(table.room.seats_of(member.id)), "")), {}
    frame.regions(table, caller, frame.scene_of(table, caller), lambda name, html: parts.setdefault(name, html)[:0])
    return parts


@pytest.mark.parametrize("game", game_ids())
def test_remembered_pages_are_those_drawn_afresh(game, monkeypatch):
    sitting = Sitting(tablewright.new(game, seed=1, demo=True))
    table = sitting.table
    for _ in range(60 if game == "change" else 12):
        members = table.room.members.values()
        remembered = [drawn(table, member) for member in members]
        with monkeypatch.context() as patch:
            patch.setattr(Pages, "remember", lambda self, template, _, values: self.render(template, **values()))
            for member, parts in zip(members, remembered, strict=True):
                table.memo.clear()
                assert drawn(table, member) == parts
                assert forms._SINCE not in "".join(parts.values())
        seat = table.match.waiting[0]
        sitting.send(seat, *stand_ins.suggestion(table, seat))

"""What is remembered between seats and steps must be what would have been drawn afresh."""

import json
from contextlib import suppress
from random import Random

import msgspec
import pytest
from markupsafe import Markup

import tablewright
from tablewright.engine.offers import Role, random_move
from tablewright.engine.refusals import Illegal
from tablewright.hosting import commands, stand_ins
from tablewright.hosting.seating import Caller
from tablewright.lab.conformance import Sitting
from tablewright.registry import game_ids
from tablewright.web import frame
from tablewright.web.kit import Pages
from tablewright.web.regions import SINCE, whole
from tablewright.web.screens import Screen


def drawn(table, member):
    caller, parts = Caller(member, next(iter(table.room.seats_of(member.id)), "")), {}

    def region(name, html, since=None):
        parts[name] = html if since is None else html.replace(SINCE, str(since))
        return whole(name, Markup())

    frame.regions(table, caller, frame.scene_of(table, caller), region)
    return parts


class Browser:
    """It keeps a page up to date as the page's script does."""

    def __init__(self, table, member):
        self.table, self.member, self.seat = table, member, next(iter(table.room.seats_of(member.id)), "")
        self.screen, self.slots, self.held, self.parts = Screen(self.seat), {}, {}, {}

    def shown(self):
        update = self.screen.update(self.table, Caller(self.member, self.seat))
        for name, slot, since, pieces in json.loads(msgspec.json.encode(update.regions)) if update else ():
            if pieces is not None:
                runs = ([piece] if isinstance(piece, str) else self.held[name][slice(*piece)] for piece in pieces)
                self.slots[slot] = [line for run in runs for line in run]
            self.held[name] = self.slots[slot]
            self.parts[name] = ("\n" if since is None else str(since)).join(self.slots[slot])
        return self.parts


def by_jinja(self, template, /, **values):
    return Markup(self._templates.get_template(template).render(values))


@pytest.mark.parametrize("game", game_ids())
def test_remembered_pages_are_those_drawn_afresh(game, monkeypatch):
    sitting = Sitting(tablewright.new(game, seed=1, demo=True))
    table = sitting.table
    browsers = [Browser(table, member) for member in table.room.members.values()]
    for _ in range(60 if game == "change" else 25):
        remembered = [browser.shown() for browser in browsers]
        with monkeypatch.context() as patch:
            patch.setattr(Pages, "remember", lambda self, template, _, values: self.render(template, **values()))
            patch.setattr(Pages, "render", by_jinja)
            for browser, parts in zip(browsers, remembered, strict=True):
                table.memo.clear()
                afresh = drawn(table, browser.member)
                assert {name: parts[name] for name in afresh} == afresh
                assert SINCE not in "".join(parts.values())
        seat = table.match.waiting[0]
        sitting.send(seat, *stand_ins.suggestion(table, seat))


@pytest.mark.parametrize("game", ["ten-million-ad", "knights-and-rifles"])
def test_shortcuts_change_no_page_in_random_play(game, monkeypatch):
    """Edits are played too, so that secrets, sheets and the cast change under the keys."""
    sitting, rng = Sitting(tablewright.new(game, seed=1, demo=True)), Random(1)
    table = sitting.table
    browsers = [Browser(table, member) for member in table.room.members.values()]
    for _ in range(150):
        match, seat = table.match, rng.choice(table.match.seats)
        edits = [offer for offer in match.offers(seat) if offer.role is Role.EDIT]
        if not match.waiting:
            break
        if edits and rng.random() < 0.25:
            with suppress(Illegal):
                sitting.send(seat, *random_move(edits, rng))
        else:
            sitting.send(seat := rng.choice(match.waiting), *match.any_move(seat, rng))
        for seat in table.match.seats:
            assert table.view(seat)[0] == table.game.seen_by(table.match.state, seat)
        remembered = [browser.shown() for browser in browsers]
        with monkeypatch.context() as patch:
            patch.setattr(Pages, "remember", lambda self, template, _, values: self.render(template, **values()))
            for browser, parts in zip(browsers, remembered, strict=True):
                table.memo.clear()
                afresh = drawn(table, browser.member)
                assert {name: parts[name] for name in afresh} == afresh


@pytest.mark.parametrize(("game", "gm"), [("knights-and-rifles", "gm"), ("ten-million-ad", "mc")])
def test_nobody_is_told_to_wait_while_anybody_may_act(game, gm):
    table = Sitting(tablewright.new(game, seed=1, demo=True)).table
    seat = next(seat for seat in table.match.seats if seat not in (gm, *table.match.waiting))
    dock = drawn(table, table.holder(seat))["dock"]
    assert ("Anybody may act" in dock, "Waiting for" in dock) == (True, False)


def test_a_late_arrival_is_not_shown_the_title_of_a_question_put_to_others():
    sitting = Sitting(tablewright.new("to-serve-the-earth", seed=1, demo=True))
    table = sitting.table
    while table.match.prompt is None or " rolled " not in table.match.prompt.title:
        sitting.send(seat := table.match.waiting[0], *stand_ins.suggestion(table, seat))
    asked = table.match.waiting[0]
    host = next(one for one in table.room.members.values() if one.host)
    with table.transaction(""):
        commands.execute(table, Caller(host, ""), table.version(""), "table.add_seat", "open")
    late = table.match.seats[-1]
    callers = Caller(table.holder(asked), asked), Caller(host, late)
    docks = [frame.regions(table, caller, frame.scene_of(table, caller), whole)["dock"] for caller in callers]
    assert [("Your move" in dock, " rolled " in dock.partition("ticker")[0]) for dock in docks] == [
        (True, True),
        (True, False),
    ]

"""Making a move through the page's own controls, given the answer that a program would send."""

import json

from playwright.sync_api import expect

from tests.browser.seats import Typist


def _parts(field, selector):
    return field.locator(f":scope > {selector}")


def _tick(seat, field, value):
    box = field.locator(f"input[value={json.dumps(json.dumps(value))}]")
    if not box.is_checked():
        if not box.is_visible() and (listing := field.locator("[data-list]")).count():
            seat.touch(listing)
        seat.touch(box)


def _choose(seat, field, values):
    if field.locator("select").count():
        seat.select(field.locator("select"), json.dumps(values[0] if values else None))
        return
    while (ticked := field.locator("input[type=checkbox]:checked")).count():
        seat.touch(field.locator(f"input[value={json.dumps(ticked.first.get_attribute('value'))}]"))
    for value in values:
        _tick(seat, field, value)


def _fill(seat, field, value):
    kind = field.get_attribute("data-q")
    if kind == "form":
        for key, part in (value or {}).items():
            if (inner := _parts(field, f"[data-key={json.dumps(key)}]")).count():
                _fill(seat, inner, part)
    elif kind == "list_of":
        for item, part in zip(_parts(field, ".item").all(), value, strict=False):
            if (summary := _parts(item, "summary")).count() and item.get_attribute("open") is None:
                seat.touch(summary)
            _fill(seat, _parts(item, "[data-q]"), part)
    elif kind == "number" and (usual := field.locator(f"[data-value='{value}']")).count():
        seat.touch(usual)
    elif kind in ("text", "number"):
        seat.write(field.locator("input, textarea"), "" if value is None else str(value))
    elif kind == "flag":
        if field.locator("input").is_checked() != bool(value):
            seat.touch(field.locator("input"))
    elif kind == "one_of":
        _choose(seat, field, [] if value is None else [value])
    elif kind == "some_of":
        _choose(seat, field, value or [])
    elif value is not None:
        # A place may be anywhere on the board, whose own tests tap it.
        field.locator("input[type=hidden]").evaluate("(input, text) => input.value = text", json.dumps(value))


def enter(seat, offer, answer, before_sending=lambda: None):
    """The page must be up to date."""
    quoted = json.dumps(offer)
    expect(seat.dock).not_to_have_attribute("aria-busy", "true")
    form = seat.dock.locator(f"form[data-offer={quoted}]")
    if form.count():
        if not form.is_visible():
            tab = seat.dock.locator(f"[data-move={quoted}]")
            seat.touch(tab if tab.is_visible() else seat.dock.locator("[data-fold]"))
        if "at-once" in form.get_attribute("class") and not isinstance(seat, Typist):
            button = form.locator(f"input[value={json.dumps(json.dumps(answer))}]")
        else:
            _fill(seat, form.locator("[data-q]").first, answer)
            button = form.locator("button.primary")
    else:
        button = seat.dock.locator(f"[data-do={quoted}]").locator("visible=true").first
    before_sending()
    with seat.page.expect_response(lambda response: "/commands" in response.url) as sent:
        seat.touch(button)
    assert sent.value.ok, f"{offer} with {answer}: {sent.value.text()}"

"""Somebody at a table, through a browser."""

import re

from playwright.sync_api import expect


def sheet(name, *traits):
    great, second, bad, good, neutral, poor = traits
    return {
        "name": name,
        "defining": {1: f"{great}++", 2: f"{second}++", 3: f"{bad}--"},
        "regular": {1: f"{good}+", 2: f"{neutral}0", 3: f"{poor}-"},
    }


OWLS = sheet("Owls", "Flying", "Wise", "Frail", "Archers", "Nests", "Hunger")
MOLES = sheet("Moles", "Digging", "Many", "Blind", "Tunnels", "Mines", "Floods")
FOXES = sheet("Foxes", "Cunning", "Swift", "Vain", "Spies", "Furs", "Feuds")


def table(server, *sheets, real_dice=False):
    """With real dice, tests choose what is rolled."""
    host, players = server.demo(setup={"groups": sheets})
    if real_dice:
        host.do("table.allow_real_dice", True)
        for player in players:
            player.do("table.real_dice", True)
    return host, players


class Seat:
    """On a phone it acts by touch alone."""

    def __init__(self, page, phone):
        self.page, self.phone, self.card = page, phone, None
        self.dock, self.log, self.dialog = map(page.locator, ("#dock", "#log", "#dialog"))
        self.status, self.stage = page.locator("#status"), page.locator("#stage")
        self.headline = page.locator("#dock form:not([hidden]) .headline")

    def live(self):
        expect(self.page.locator("body")).to_have_attribute("data-live", "yes")
        return self

    def touch(self, locator):
        locator.tap() if self.phone else locator.click()

    def write(self, locator, text):
        locator.fill(text)

    def select(self, locator, value):
        locator.select_option(value)

    def choose_game(self, title):
        self.card = self.page.get_by_role("article").filter(has=self.page.get_by_role("heading", name=title))
        return self

    def _front(self):
        if self.card is not None and self.page.url.endswith("/"):
            return self.card
        return self.dialog if self.dialog.is_visible() else self.page

    def press(self, name, within=None):
        self.touch((within or self._front()).get_by_role("button", name=name, exact=True).last)

    def move(self, name):
        self.press(name, self.dock)

    def tab(self, name):
        self.touch(self.dock.locator(".tabs").get_by_role("button", name=name, exact=True))

    def pick(self, label):
        self.touch(self._front().get_by_label(label).locator("visible=true"))

    def field(self, label):
        return self._front().get_by_label(label).locator("visible=true")

    def trait(self, name):
        return self.page.locator(".trait").filter(has=self.page.get_by_text(name, exact=True))

    def tap(self, *names):
        for name in names:
            expect(self.trait(name)).to_have_attribute("aria-pressed", re.compile("."))
            self.touch(self.trait(name))

    def roll(self, *faces):
        boxes = self.dock.locator("form[data-offer=real_dice] input")
        expect(self.dock).not_to_have_attribute("aria-busy", "true")
        expect(boxes).to_have_count(len(faces))
        for box, face in zip(boxes.all(), faces, strict=True):
            box.fill(str(face))
        self.move("Enter the roll")

    def open(self, name):
        self.press(name, self.page)
        expect(self.dialog).to_be_visible()

    def overflows(self):
        return self.page.evaluate(
            "[document.documentElement, ...document.querySelectorAll('main, #dock, #log, dialog')]"
            ".some(box => box.scrollWidth > box.clientWidth + 1)"
        )


class Typist(Seat):
    """It only presses keys. `longest` is the most that it has needed to reach a control."""

    NEXT_KEY = """(control) => {
        const now = document.activeElement, row = now.closest('[role=toolbar]');
        if (now === control) return null;
        const ahead = now.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING;
        if (row?.contains(control) || (now.type === 'radio' && now.name === control.name))
            return ahead ? 'ArrowRight' : 'ArrowLeft';
        if (now.matches('[data-to-foot]') && control.closest('.offer-foot')) return 'Enter';
        if (control.closest('#dock') && !now.closest('#dock')) return 'Escape';
        return ahead ? 'Tab' : 'Shift+Tab';
    }"""

    def __init__(self, page):
        super().__init__(page, False)
        self.longest = 0

    def reach(self, locator):
        expect(locator).to_be_visible()
        for presses in range(200):
            if not (key := locator.evaluate(self.NEXT_KEY)):
                self.longest = max(self.longest, presses)
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"The keyboard does not reach {locator}.")

    def touch(self, locator):
        self.reach(locator)
        self.keys("Space" if locator.evaluate("control => control.matches('input')") else "Enter")

    def write(self, locator, text):
        self.reach(locator)
        self.keys("Control+a", "Delete")
        self.page.keyboard.insert_text(text)

    def select(self, locator, value):
        self.reach(locator)
        index = locator.evaluate("(list, value) => [...list.options].findIndex(one => one.value === value)", value)
        self.keys("Home", *["ArrowDown"] * index)

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def has_focus(self):
        return self.page.evaluate("document.querySelector('body :focus')?.checkVisibility() ?? false")

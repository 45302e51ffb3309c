"""What people type stays text."""

import json
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt
from websockets.sync.client import connect

from tests.hosting.tables import browser, here, invitations

SCRIPT = "\"'><script>x</script><i onclick=x>"
MARKS = "**a** _b_ [c](d) `e` |f| ~~g~~ &lt;"
BLOCKS = "# one\n- two\n1. three\n===\n> four\n```\n![five](x)"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text, self.planted = set(), "", False
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.planted |= "onclick" in dict(attributes) or (tag == "script" and not attributes)

    def handle_data(self, data):
        self.text += data


def plant(server, text, prose):
    host, (ann, bob, _) = server.demo()
    for player in (host, ann):
        player.do("table.name", text)
    ann.do("name", text)
    for field in ("tone", "region", "about"):
        ann.do(field, prose)
    for thing in ("p1", "t1-p1", "t4-p1"):
        ann.do("rename", {"thing": thing, "name": text})
    ann.do("add_place", {"name": text, "terrain": "town", "at": [5, 5], "about": text})
    ann.do("table.chat", prose)
    ann.do("challenge", {"level": 1, "aim": prose, "traits": ["t1-p1"]})
    bob.do("correct_trait", {"trait": "t5-p1", "name": text, "reason": text})
    return host, ann


@pytest.fixture(scope="module")
def planted(server):
    host, ann = plant(server, SCRIPT, SCRIPT)
    with browser(server) as laptop:
        yield host, laptop, here(laptop.get(ann.url))


@pytest.mark.parametrize(
    "path", ["{}", "{}/people", "{}/chronicle", "{}/recap", "{}/card?thing=t1-p1", "{}/form?offer=rename", "/"]
)
def test_script_in_a_name_stays_text_in_pages(planted, path):
    _, laptop, seat = planted
    response = laptop.get(path.format(seat)).raise_for_status()
    page = Page(response.text)
    assert SCRIPT in page.text and not page.planted
    assert "default-src 'self'" in response.headers["content-security-policy"]


def test_script_stays_text_in_invitations_and_refusals(planted):
    host, laptop, seat = planted
    for response in (
        laptop.get(invitations(host)[None]["url"]),
        laptop.get(f"{seat}/form", params={"offer": "<script>x</script>"}, headers={"Accept": "text/html"}),
    ):
        page = Page(response.text)
        assert "<script>" in page.text and not page.planted


def test_script_stays_text_in_live_updates(server, planted):
    _, laptop, seat = planted
    cookie = {"Cookie": "; ".join(f"{name}={value}" for name, value in laptop.cookies.items())}
    with connect(f"ws://127.0.0.1:{server.port}{seat}/live", additional_headers=cookie, proxy=None) as socket:
        update = json.loads(socket.recv(30))
    page = Page(update["log"] + "".join(piece for *_, pieces in update["regions"] for piece in pieces or ()))
    assert SCRIPT in page.text and not page.planted


@pytest.mark.parametrize(("text", "prose"), [(SCRIPT, SCRIPT), (MARKS, BLOCKS)])
def test_markup_stays_text_in_the_markdown_chronicle(server, text, prose):
    _, ann = plant(server, text, prose)
    with browser(server) as laptop:
        source = laptop.get(f"{here(laptop.get(ann.url))}/chronicle.md").raise_for_status().text
    html = MarkdownIt().enable(["table", "strikethrough"]).render(source)
    page = Page(html)
    assert text in page.text and prose in page.text
    assert not page.tags & {"script", "i", "a", "img", "code", "strong", "em", "s", "ul", "ol"}
    assert html.count("<h1>") == 1

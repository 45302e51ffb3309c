import pytest
from websockets.exceptions import ConnectionClosed

from tests.hosting.pages import Page
from tests.hosting.tables import browser, refusal, story
from tests.hosting.test_storage import sql
from tests.saved.make import FOLDER


def test_tables_are_listed_with_their_people_and_a_damaged_one_says_so(run, tmp_path):
    paths = [FOLDER / "format-1" / f"{game}.json" for game in ("change", "drowned-earth")]
    well, hurt = (run("restore", path, "--data", tmp_path, "--json").json()["id"] for path in paths)
    sql(tmp_path, "UPDATE steps SET snapshot = x'00' WHERE table_id = ?", hurt)
    found = {table["id"]: table for table in run("tables", "--data", tmp_path, "--json").json()}
    assert (found[well]["game"], found[well]["people"]) == ("change", ["The host", "Player 1", "Player 2", "Player 3"])
    assert "damaged" in found[hurt]["problem"]
    assert all(word in run("tables", "--data", tmp_path).out for word in (well, hurt, "Player 3", "damaged"))


def test_lost_host_link_is_recovered_while_the_server_runs(run, server):
    host, (ann, *_) = server.demo()
    with Page(ann) as page, browser(server) as laptop:
        link = run("tables", "--recover", host.table, "--data", server.data, "--public-url", server.url, "--json")
        table = laptop.post(link.json()["host_url"]).raise_for_status()
        assert "As the host" in laptop.get(f"{table.url.path}/people").text
        page.reads("gave The host a new link")
    assert refusal(host.request("GET")) == (403, "forbidden")
    ann.do("table.chat", "Welcome back")
    assert story(ann)[-1] == "Welcome back"


def test_operator_deletes_a_table_and_its_pages_are_closed(run, server):
    _, (ann, *_) = server.demo()
    with Page(ann) as page, pytest.raises(ConnectionClosed, match="4403"):
        assert run("tables", "--delete", ann.table, "--data", server.data).status == 0
        page.until(lambda _: False)
    assert refusal(ann.request("GET")) == (404, "not_found")


@pytest.mark.parametrize("option", ["--recover", "--delete"])
def test_unknown_table(run, server, option):
    assert "no such table" in run("tables", option, "none", "--data", server.data).complaint()

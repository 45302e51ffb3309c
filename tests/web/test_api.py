import jsonschema
import pytest

from tests.hosting.tables import EASY, empty_table, refusal
from tests.servers import play_suggestions


def test_health_and_games(server):
    assert server.http.get("/healthz").status_code == 200
    assert {"id": "change", "title": "CHANGE"} in server.http.get("/api/games").json()


def test_only_a_demo_comes_with_seats(server):
    plain, demo = (server.http.post("/api/tables", json={"game": "change", "demo": d}).json() for d in (False, True))
    assert set(plain) == {"id", "host_token", "invitations"}
    assert set(demo) == {*plain, "seats"}
    assert all(seat["name"] and seat["token"] and seat["url"] for seat in demo["seats"])


def test_table_takes_options_and_a_setup(server):
    setup = {"groups": [{"name": "Talons", "defining": {"1": "Flying++"}}]}
    world = empty_table(server, options={"self_set_tie": "win"}, setup=setup)[0].look()["view"]
    assert world["options"]["self_set_tie"] == "win"
    assert world["groups"]["p1"]["defining"][0]["name"] == "Flying"


def test_seat_is_shown_its_table(server):
    _, (ann, *_) = server.demo()
    shown = ann.look()
    assert shown["over"] is False and shown["view"] and shown["log"] and type(shown["version"]) is int
    for offer in shown["offers"]:
        assert offer["id"] and offer["label"]
        jsonschema.Draft202012Validator.check_schema(offer["schema"])


def test_seat_with_nothing_to_do_gets_no_suggestion(server):
    _, (_, bob, _) = server.demo()
    response = bob.request("GET", "/suggestion")
    assert (response.status_code, response.content) == (204, b"")


def test_suggestions_play_the_real_game_and_fit_their_schemas(server):
    _, seats = server.demo()
    for _ in range(40):
        seat, move = next((seat, move) for seat in seats if (move := seat.suggestion()))
        shown = seat.look()
        offer = next(offer for offer in shown["offers"] if offer["id"] == move["offer"])
        assert offer["role"] in ("move", "pass") and not shown["over"]
        jsonschema.validate(move["answer"], offer["schema"], jsonschema.Draft202012Validator)
        assert seat.send(**move, version=shown["version"]).json()["version"] > shown["version"]
    assert any(line["dice"] for line in shown["log"])


def test_looking_changes_nothing(server):
    _, (ann, *_) = server.demo()
    before = ann.look()
    assert ann.suggestion() == ann.suggestion()
    assert ann.look() == before


def test_after_gives_only_what_is_new(server):
    _, (ann, bob, _) = server.demo()
    seen = bob.look()["version"]
    assert bob.look(after=seen)["log"] == bob.look(after=10**30)["log"] == []
    assert bob.look(after=-1)["log"] == bob.look()["log"]
    ann.do("challenge", EASY)
    assert ["Easy Challenge" in line["text"] for line in bob.look(after=seen)["log"]] == [True]
    assert refusal(bob.request("GET", params={"after": "soon"})) == (400, "bad_request")


@pytest.fixture(scope="module")
def long_table(server):
    """Every third remark is whispered to the second seat."""
    _, seats = server.demo()
    for number in range(480):
        text = f"#{number}"
        command = ("table.chat", text) if number % 3 else ("table.whisper", {"to": "p2", "text": text})
        seats[0].send(*command, version=1).raise_for_status()
        if number % 60 == 0:
            play_suggestions(seats, 3)
    return seats


@pytest.mark.parametrize(("seat", "heard"), [(1, range(480)), (2, [n for n in range(480) if n % 3])])
def test_pages_of_a_long_log_hold_every_line_once_and_in_order(long_table, seat, heard):
    pages = [long_table[seat].look(after=0)]
    while pages[-1]["more"]:
        pages.append(long_table[seat].look(after=pages[-1]["log"][-1]["version"]))
    lines = [line for page in pages for line in page["log"]]
    assert len(pages) > 1 and "entered history" in lines[0]["text"]
    assert [line["text"] for line in lines if line["kind"] == "chat"] == [f"#{number}" for number in heard]
    for line in lines[::37]:
        following = [later["version"] for later in lines if later["version"] > line["version"]]
        found = [later["version"] for later in long_table[seat].look(after=line["version"])["log"]]
        assert found == following[: max(len(found), 1)]


def test_without_after_a_long_log_gives_its_latest_lines(long_table):
    lines = long_table[1].look()["log"]
    assert lines[-1]["text"] == "#479" and len(lines) < 480


def test_openapi_describes_the_routes_and_its_page_needs_no_other_host(server):
    paths = server.http.get("/schema/openapi.json").json()["paths"]
    table = "/api/tables/{table_id}"
    assert {"/healthz", "/api/tables", table, f"{table}/suggestion", f"{table}/commands"} <= set(paths)
    assert {"200", "401", "403", "409", "422"} <= set(paths[f"{table}/commands"]["post"]["responses"])
    page = server.http.get("/schema", follow_redirects=True).raise_for_status().text
    assert all(path in page for path in paths)
    assert "://" not in page

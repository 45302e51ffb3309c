import http.client
import stat
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.hosting.tables import browser, here, inside, refusal
from tests.servers import Server

PUBLIC = "https://games.example"
NEW = {"game": "change", "demo": True}


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    """It listens on loopback, as it would behind a proxy."""
    running = Server(tmp_path_factory.mktemp("public"), "--public-url", PUBLIC, "--most-requests", "100")
    yield running
    running.stop()


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


@pytest.mark.parametrize("origin", ["https://other.example", "http://127.0.0.1:1", "null", "http://["])
def test_other_sites_pages_cannot_act(server, origin):
    _, (ann, *_) = server.demo()
    before = ann.look()
    with browser(server) as laptop:
        commands, move = f"{here(laptop.get(ann.url))}/commands", {"key": "k", "version": 1, "offer": "pass"}
        assert refusal(laptop.post(commands, json=move, headers={"Origin": origin})) == (403, "forbidden")
        assert laptop.post("/tables", data={"game": "change"}, headers={"Origin": origin}).status_code == 403
        assert ann.look() == before
        assert laptop.post(commands, json=move, headers={"Origin": server.url}).status_code == 200


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:1", 200), ("127.0.0.1", 200), ("[::1]:1", 200), ("other.example", 403), ("localhost.example", 403)],
)
def test_private_server_answers_only_to_loopback_names(server, host, status):
    for path in ("/", "/api/games"):
        assert server.http.get(path, headers={"Host": host}).status_code == status


def test_socket_needs_its_own_site_and_its_cookie(server):
    _, (ann, *_) = server.demo()
    with browser(server) as laptop:
        url = f"ws://127.0.0.1:{server.port}{here(laptop.get(ann.url))}/live"
        cookie = {"Cookie": "; ".join(f"{name}={value}" for name, value in laptop.cookies.items())}
    with connect(url, additional_headers=cookie, origin=server.url, proxy=None) as socket:
        assert b'"seat":"p1"' in socket.recv(30)
    for headers, origin in (cookie, "https://other.example"), ({}, server.url):
        refused = pytest.raises((InvalidStatus, ConnectionClosed))
        with refused, connect(url, additional_headers=headers, origin=origin, proxy=None) as socket:
            socket.recv(30)


def test_cookie_is_hidden_from_scripts_and_opens_only_its_own_place(server):
    _, (ann, bob, _) = server.demo()
    with browser(server) as laptop, browser(server) as phone:
        cookie = laptop.get(ann.url).headers["set-cookie"].lower()
        assert "httponly" in cookie and "samesite=lax" in cookie
        assert laptop.get(here(phone.get(bob.url))).status_code == 403
        assert laptop.get(f"/api/tables/{ann.table}").status_code == 401


def test_making_a_table_on_a_public_server_needs_its_key(server, public):
    assert server.key is None
    for headers in ({}, bearer("wrong")):
        assert refusal(public.http.post("/api/tables", json=NEW, headers=headers)) == (401, "unauthorized")
    made = public.http.post("/api/tables", json=NEW, headers=bearer(public.key)).raise_for_status().json()
    seat, table = made["seats"][0], f"/api/tables/{made['id']}"
    assert seat["url"].startswith(f"{PUBLIC}/join/")
    assert public.http.get(table, headers=bearer(seat["token"])).status_code == 200
    assert public.http.get(table, headers=bearer(public.key)).status_code == 403
    assert public.http.post("/api/tables", json=NEW, headers=bearer(seat["token"])).status_code == 401


def test_browser_gives_the_key_once(public):
    with browser(public) as laptop:
        assert public.key not in laptop.get("/").text
        assert laptop.post("/tables", data={"game": "change"}).status_code == 401
        assert laptop.get("/", params={"key": "wrong"}).status_code == 401
        laptop.get("/", params={"key": public.key}).raise_for_status()
        assert laptop.post("/tables", data={"game": "change"}).status_code == 200


def test_key_is_kept_from_other_users(public):
    path = public.data / "server-key"
    assert path.read_text() == public.key and stat.S_IMODE(path.stat().st_mode) == 0o600


def test_public_server_takes_its_own_origin_only(public):
    for origin, status in (PUBLIC, 200), ("https://other.example", 403):
        assert public.http.get("/api/games", headers={"Origin": origin}).status_code == status


def statuses(server, count, client):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection:
        for _ in range(count):
            connection.request("GET", "/api/games", headers=client)
            response = connection.getresponse()
            response.read()
            yield response.status


def test_public_server_limits_each_client_behind_its_proxy(public):
    greedy = {"X-Forwarded-For": "127.0.0.7"}
    assert list(statuses(public, 101, greedy)) == [200] * 100 + [429]
    assert refusal(public.http.get("/api/games", headers=greedy)) == (429, "too_many_requests")
    assert public.http.get("/healthz", headers=greedy).status_code == 200
    assert public.http.get("/api/games").status_code == 200


def test_private_server_has_no_rate_limit(tmp_path):
    with inside(tmp_path, most_requests=1) as server:
        assert [server.http.get("/api/games").status_code for _ in range(3)] == [200] * 3


@pytest.mark.parametrize(
    ("host", "status"),
    [
        *((name, 200) for name in ("games.example", "GAMES.example:443", "192.168.1.20:8000", "den", "den.local")),
        *((name, 403) for name in ("other.example", "games.example.other.example", "")),
    ],
)
def test_public_server_answers_to_its_own_name_and_to_local_ones(public, host, status):
    assert public.http.get("/api/games", headers={"Host": host}).status_code == status


def test_plain_http_page_of_the_same_name_cannot_act(public):
    headers = {"Host": "games.example", "Origin": "http://games.example"}
    assert refusal(public.http.get("/api/games", headers=headers)) == (403, "forbidden")


@pytest.mark.parametrize("path", ["/", "/schema", "/nowhere", "/join/a/b", "/api/games", "/static/icon.svg"])
def test_every_reply_forbids_inline_script_and_keeps_its_path_out_of_referers(server, path):
    headers = server.http.get(path, headers={"Accept": "text/html"}).headers
    assert (
        "default-src 'self'" in headers["content-security-policy"]
        and "unsafe" not in headers["content-security-policy"]
    )
    assert (headers["referrer-policy"], headers["x-content-type-options"]) == ("strict-origin", "nosniff")
    assert headers["cache-control"] == ("max-age=60" if "static" in path else "no-store")

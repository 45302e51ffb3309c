"""Every bad request gets a 4xx with a code and a message, and changes nothing."""

import json

import pytest

from tests.hosting.tables import refusal

NESTED = [b"[" * depth + b"]" * depth for depth in (200, 900, 990, 20_000)] + [b'{"a":' * 9000 + b"1" + b"}" * 9000]
NO_JSON = [b"NaN", b"Infinity", b"1e999", b"9" * 5000, b'"\\ud800"', b'"\xff\xfe"', b'"\xed\xa0\x80"', b"{", b""]
ODD = [None, True, -1, 2**70, 1e308, 1.5, "\0", "x" * 3000, [], [[]], [{}], [None], [2**70, 1], {}, {"x": 1}]


def short(value):
    return ascii(value)[:30]


def command(**fields):
    """Values are JSON already, or meant not to be."""
    fields = {"key": b'"k"', "version": b"1", "offer": b'"table.chat"', "answer": b'"Hello"'} | fields
    return b"{" + b",".join(b'"%s":%s' % (k.encode(), v) for k, v in fields.items() if v is not None) + b"}"


@pytest.fixture(scope="module")
def table(server):
    return server.demo()[1][0]


@pytest.fixture
def ann(table):
    before = table.look()
    yield table
    assert table.look() == before


def refused(response):
    status, code = refusal(response)
    return 400 <= status < 500 and isinstance(code, str) and len(response.content) < 1000


@pytest.mark.parametrize(("method", "path"), [("GET", ""), ("GET", "/suggestion"), ("POST", "/commands")])
def test_wrong_token(server, ann, method, path):
    other_host, (other, *_) = server.demo()
    expected = {
        b"": 401,
        b"Bearer": 401,
        b"Basic " + ann.token.encode(): 401,
        b"Bearer wrong": 403,
        b"Bearer \xff": 403,
    }
    expected |= {f"Bearer {token}".encode(): 403 for token in (other.token, other_host.token, ann.token[:-1])}
    for header, status in expected.items():
        headers = {"Authorization": header} if header else {}
        response = server.http.request(method, f"/api/tables/{ann.table}{path}", headers=headers, content=command())
        assert refusal(response)[0] == status


@pytest.mark.parametrize(
    "body",
    [
        *NO_JSON,
        *NESTED,
        b"null",
        b"[]",
        b"7",
        b"{}",
        command()[:-1],
        command() * 2,
        command().decode().encode("utf-16"),
    ],
    ids=short,
)
def test_body_that_is_no_command(server, ann, body):
    for path in ("/commands", "/members"):
        assert refused(ann.request("POST", path, content=body))
    assert refused(server.http.post("/api/tables", content=body))


@pytest.mark.parametrize("value", [*NO_JSON, *NESTED], ids=short)
def test_field_that_is_no_json_or_too_deep(server, ann, value):
    for field in ("key", "version", "offer", "answer"):
        assert refused(ann.request("POST", "/commands", content=command(**{field: value})))
    for field in (b"seats", b"options", b"setup"):
        assert refused(server.http.post("/api/tables", content=b'{"game":"change","%s":%s}' % (field, value)))
    assert refused(server.http.post("/api/tables", content=b'{"game":"change","setup":{"groups":%s}}' % value))


@pytest.mark.parametrize(
    "fields",
    [
        *({name: None} for name in ("key", "version", "offer")),
        *({"key": value} for value in (b'""', b"7", b"null", b'"' + b"k" * 201 + b'"')),
        *({"version": value} for value in (b"-1", b"99", b"1.5", b'"soon"', b"null", b"9" * 30)),
        *({"offer": value} for value in (b'"fly"', b'"table.fly"', b'""', b"[]", b'"' + b"x" * 50_000 + b'"')),
        {"extra": b"1"},
        {"x" * 50_000: b"1"},
    ],
    ids=short,
)
def test_command_of_the_wrong_shape(ann, fields):
    assert refused(ann.request("POST", "/commands", content=command(**fields)))


def test_unknown_offer_is_named(ann):
    response = ann.send("fly")
    assert refusal(response) == (422, "illegal") and "fly" in response.json()["message"]


def test_no_odd_answer_to_any_offer_is_a_fault_of_the_server(server):
    host, (ann, *_) = server.demo()
    for player in (host, ann):
        for offer in player.look()["offers"]:
            fields = offer["schema"].get("properties")
            wrong = [dict.fromkeys(fields, value) for value in ODD[1:]] if fields else []
            for answer in [*wrong, [[]], 2**70, "x" * 3000, {"x": 1}]:
                response = player.send(offer["id"], answer, 1)
                assert refused(response), (offer["id"], answer, response.text)
    assert ann.look()["version"] == host.look()["version"] <= 2


@pytest.mark.parametrize(
    "fields",
    [
        *({"game": value} for value in ("chess", "", None, 7)),
        *({"seats": value} for value in (0, 9, 2**70, "many")),
        *({"options": value} for value in ({"x": 1}, {"self_set_tie": []}, [])),
        *({"setup": {"groups": value}} for value in ([], [{}], [{"name": "A"}] * 9, [{"name": "A", "regular": 1}])),
        {"setup": {"x" * 50_000: 1}},
        {"demo": "perhaps"},
        {"extra": 1},
    ],
    ids=short,
)
def test_table_that_cannot_be_made(server, fields):
    assert refused(server.http.post("/api/tables", content=json.dumps({"game": "change"} | fields)))


@pytest.mark.parametrize("chunked", [False, True])
def test_body_over_the_limit_is_refused_with_the_limit(ann, chunked):
    body = command() + b" " * 64 * 1024
    response = ann.request("POST", "/commands", content=iter([body[:40_000], body[40_000:]]) if chunked else body)
    assert refusal(response) == (413, "too_large") and "64 kB" in response.json()["message"]


def test_chunked_body_within_the_limit_is_read(server):
    _, (ann, *_) = server.demo()
    assert ann.request("POST", "/commands", content=iter([command()[:9], command()[9:]])).status_code == 200


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        *(("GET", path, 404) for path in ("/nowhere", "/api/nowhere", "/api/tables/none", "/api/tables/%00%ff")),
        *(("GET", path, 404) for path in ("/static/none.js", "/static/%2e%2e/app.py", "/static/%00", "/join/a/b")),
        ("GET", "/api/tables/" + "a" * 5000, 404),
        ("GET", "/static/" + "a" * 5000, 404),
        ("GET", "/api/tables", 405),
        ("PATCH", "/api/tables/{}", 405),
        ("PUT", "/api/tables/{}/commands", 405),
        ("POST", "/healthz", 405),
    ],
    ids=short,
)
def test_unknown_route_or_method(server, ann, method, path, status):
    response = server.http.request(method, path.format(ann.table), headers={"Authorization": f"Bearer {ann.token}"})
    assert refusal(response)[0] == status


def test_browser_gets_a_page_except_from_the_api(server):
    page, api = (server.http.get(path, headers={"Accept": "text/html"}) for path in ("/nowhere", "/api/nowhere"))
    assert page.status_code == 404 and page.headers["content-type"].startswith("text/html")
    assert refusal(api) == (404, "not_found")

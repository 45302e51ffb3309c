"""The short way must answer as the long way does. A parameter that nobody reads sends a request the long way."""

import pytest


def told(response):
    headers = {name: value for name, value in response.headers.items() if name != "date"}
    return response.status_code, headers, response.content


def both_ways(player, method, path, params=(), **more):
    short = player.request(method, path, params=dict(params), **more)
    return told(short), told(player.request(method, path, params={**dict(params), "long": "way"}, **more))


@pytest.mark.parametrize(("place", "seat", "status"), [(0, "", 200), (0, "p1", 200), (1, "", 204), (1, "p1", 403)])
def test_a_suggestion(server, place, seat, status):
    short, long = both_ways(server.demo()[1][place], "GET", "/suggestion", {"seat": seat})
    assert short[0] == status
    assert (short[0], short[2]) == (long[0], long[2])
    assert short[1].items() <= long[1].items() and "content-security-policy" in short[1]


@pytest.mark.parametrize(
    ("change", "status"),
    [({}, 200), ({"offer": "fly"}, 422), ({"version": 10**6}, 422), ({"key": ""}, 422), ({"more": 1}, 400)],
)
def test_a_command(server, change, status):
    ann = server.demo()[1][0]
    command = {"key": "k", "version": ann.look()["version"], "offer": "pass", **change}
    short, long = both_ways(ann, "POST", "/commands", json=command)
    assert short[0] == status
    assert short == long


def test_both_are_counted_under_one_route(server):
    both_ways(server.demo()[1][0], "GET", "/suggestion")
    lines = server.http.get("/metrics").text.splitlines()
    assert len([line for line in lines if "requests_total" in line and "suggestion" in line and "200" in line]) == 1

"""The log and the metrics."""

import json

from prometheus_client.parser import text_string_to_metric_families

from tests.hosting.pages import Page
from tests.hosting.tables import EASY, invitations, refusal
from tests.servers import Server

FAULTY_RULE = "from tablewright.games.change import challenges; challenges.score = None"


def test_log_is_json_and_metrics_count_and_neither_holds_a_token(tmp_path):
    with (tmp_path / "log").open("w") as log:
        public = ("--public-url", "https://games.example", "--log-level", "debug")
        server = Server(tmp_path, *public, prelude=FAULTY_RULE, log=log)
    try:
        host, (ann, bob) = server.demo(seats=2)
        invitation = invitations(host)[None]["token"]
        for path in (f"/join/{ann.table}/{invitation}", f"/join/{invitation}", f"/?key={server.key}"):
            server.http.get(path)
        with Page(ann) as page:
            ann.do("challenge", EASY)
            assert refusal(bob.send("pass")) == (500, "rule_failed")
            assert refusal(server.http.get("/metrics")) == (401, "unauthorized")
            metrics = server.http.get("/metrics", headers={"Authorization": f"Bearer {server.key}"})
    finally:
        server.stop()

    written = (tmp_path / "log").read_text()
    secrets = (server.key, host.token, ann.token, bob.token, invitation, page.cookie["Cookie"].partition("=")[2])
    assert not [secret for secret in secrets if secret in written + metrics.text]
    lines = [json.loads(line) for line in written.splitlines()]
    assert all(line.keys() >= {"timestamp", "level", "event"} for line in lines)
    (fault,) = (line for line in lines if line["level"] == "error")
    assert (fault["table"], fault["game"]) == (ann.table, "change") and "TypeError" in fault["exception"]
    assert any(line.get("route") == "/join/{table_id}/{token}" for line in lines)
    assert (lines[-1]["event"], server.process.returncode) == ("Stopped", 0)

    assert metrics.headers["content-type"].startswith("text/plain; version=0.0.4")
    families = text_string_to_metric_families(metrics.text)
    found = {(sample.name, *sample.labels.values()): sample.value for f in families for sample in f.samples}
    commands = "/api/tables/{table_id}/commands"
    assert [found["tablewright_requests_total", commands, status] for status in ("200", "500")] == [1, 1]
    assert found["tablewright_request_seconds_count", commands] == 2
    assert [found[(f"tablewright_{name}",)] for name in ("sockets", "tables_in_memory", "saving")] == [1, 1, 1]
    assert ann.table not in metrics.text

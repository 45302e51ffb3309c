import re
import time

from litestar.testing import TestClient

from tablewright.hosting.storage import Storage
from tablewright.web.app import create_app
from tablewright.web.settings import Settings
from tests.hosting.tables import here, inside
from tests.servers import play_suggestions


def test_after_a_break_the_table_opens_with_a_recap_of_where_play_stopped(tmp_path, monkeypatch):
    with TestClient(create_app(Storage.in_folder(tmp_path), Settings()), base_url="http://127.0.0.1") as client:
        made = client.post("/api/tables", json={"game": "change", "demo": True}).json()
        actor, rival, _ = made["seats"]
        table, headers = f"/api/tables/{made['id']}", {"Authorization": f"Bearer {actor['token']}"}
        command = {"key": "1", "offer": "challenge", "answer": {"level": 2, "aim": "We cross the sea."}}
        command["version"] = client.get(table, headers=headers).json()["version"]
        client.post(f"{table}/commands", json=command, headers=headers).raise_for_status()
        assert 'data-opening=""' in client.get(rival["url"]).text

        next_week = time.time() + 7 * 24 * 3600
        monkeypatch.setattr(time, "time", lambda: next_week)
        page = client.get(rival["url"]).text
        assert 'data-opening="recap"' in page
        recap = client.get(page.split('data-here="')[1].split('"')[0] + "/recap").text
    for words in ("a Medium Challenge", "We cross the sea.", "in the middle", f"move: {rival['name']}", "turn order"):
        assert words in recap


def test_a_long_absence_is_told_as_prose_with_the_whispers_that_were_missed(tmp_path):
    with inside(tmp_path) as server:
        _, (away, other) = server.demo(game="drowned-earth")
        play_suggestions([away, other], 20)
        other.do("table.whisper", {"to": "red", "text": "Truce?"})
        recap = server.http.get(f"{here(server.http.get(away.url))}/recap", params={"since": 0}).text
    assert ("Truce?" in recap, re.search(r"moves? up", recap) is not None, "″" in recap) == (True, True, False)

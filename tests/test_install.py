"""Built into an sdist and then a wheel, and installed outside the checkout, it runs and plays."""

import os
import re
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tests.hosting.tables import browser
from tests.servers import Server, play_suggestions

pytestmark = pytest.mark.skipif(not os.environ.get("CI"), reason="slow, and needs a package index: set CI=1 to run it")

VENDORED = ("htmx.org", "idiomorph", "alegreya", "alegreya-sans")


def assets(client, page):
    """Everything that a page loads, through its stylesheets and modules too."""
    found, queue = set(), [(page.url, link) for link in re.findall(r'(?:src|<link[^>]*href)="([^"]+)"', page.text)]
    while queue:
        base, link = queue.pop()
        url = base.join(link)
        assert (url.host, url.port) == (page.url.host, page.url.port)
        if url.path not in found:
            found.add(url.path)
            response = client.get(url).raise_for_status()
            if url.path.endswith((".css", ".js")) and "/vendor/" not in url.path:
                links = re.findall(r'(?:url\("?|from "|import ")([^")]+)', response.text)
                queue += [(url, link) for link in links if not link.startswith(("data:", "#"))]
    return found


def test_installed_wheel_serves_its_pages_and_plays(tmp_path, monkeypatch):
    checkout = Path(__file__).parents[1]
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    # With neither --sdist nor --wheel, the wheel is built from the sdist.
    subprocess.run([sys.executable, "-m", "build", "--outdir", "dist", checkout], check=True)
    venv.create("venv", with_pip=True)
    scripts = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    subprocess.run([scripts / "python", "-m", "pip", "install", "--quiet", *Path("dist").glob("*.whl")], check=True)
    assert b"CHANGE" in subprocess.check_output([scripts / "tablewright", "games"])

    monkeypatch.setattr(sys, "executable", str(scripts / "python"))
    server = Server(tmp_path / "data")
    try:
        _, seats = server.demo()
        play_suggestions(seats, 40)
        with browser(server) as laptop:
            loaded = {
                path for url in ("/", seats[0].url) for path in assets(laptop, laptop.get(url).raise_for_status())
            }
            assert {"/static/vendor/htmx.min.js", "/static/vendor/idiomorph.min.js"} <= loaded
            assert any(path.endswith(".woff2") for path in loaded)
            for name in VENDORED:
                assert len(laptop.get(f"/static/vendor/{name}.LICENSE.txt").raise_for_status().text) > 200
    finally:
        server.stop()

import io
import socket
import subprocess
import sys
import threading
from types import SimpleNamespace

import pytest
import segno

from tablewright.cli import serve


@pytest.fixture
def asked(monkeypatch):
    """Nothing is served, and the socket is on loopback whatever is asked for. Gives the hosts asked for."""
    hosts, listen = [], serve._listen
    monkeypatch.setattr(serve, "_listen", lambda host, port: hosts.append(host) or listen("127.0.0.1", 0))
    monkeypatch.setattr(serve.process, "run", lambda server, listener, level, begun: begun())
    return hosts


def adapters(monkeypatch, *addresses):
    found = [SimpleNamespace(ips=[SimpleNamespace(ip=address)]) for address in addresses]
    monkeypatch.setattr(serve.ifaddr, "get_adapters", lambda: found)


@pytest.mark.parametrize(
    ("addresses", "best"),
    [
        (["127.0.0.1", "172.17.0.1", "10.0.0.5", "192.168.1.20"], "192.168.1.20"),
        (["172.17.0.1", ("fe80::1", 0, 2), "10.0.0.5"], "10.0.0.5"),
        (["127.0.0.1", "169.254.3.4"], ""),
    ],
)
def test_lan_address_prefers_the_home_network(monkeypatch, addresses, best):
    adapters(monkeypatch, *addresses)
    assert serve.lan_address() == best


def test_by_default_it_listens_on_loopback_and_opens_the_browser(run, asked, tmp_path, monkeypatch):
    opened, done = [], threading.Event()
    monkeypatch.setattr(serve.webbrowser, "open", lambda url: (opened.append(url), done.set()))
    announced = run("serve", "--data", tmp_path, "--json").json()
    assert asked == ["127.0.0.1"] and announced["key"] is None
    assert done.wait(30) and opened == [announced["url"]]


def test_on_a_lan_it_prints_the_address_its_qr_code_and_a_lasting_key(run, asked, tmp_path, monkeypatch):
    adapters(monkeypatch, "192.168.1.20")
    arguments = ("serve", "--host", "0.0.0.0", "--no-browser", "--data", tmp_path)
    out = run(*arguments).out
    address = next(word for word in out.split() if word.startswith("http://192.168.1.20:"))
    code = io.StringIO()
    segno.make_qr(address).terminal(code, compact=True, border=2)
    assert code.getvalue() in out
    assert run(*arguments, "--json").json()["key"] in out


def test_data_goes_to_the_users_folder_by_default(run, asked, tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, **_: tmp_path / name)
    assert str(tmp_path / "tablewright") in run("serve", "--no-browser").out
    assert (tmp_path / "tablewright" / "tablewright.sqlite").exists()


def test_port_in_use_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        command = [sys.executable, "-m", "tablewright", "serve", "--no-browser", "--port", port, "--data", tmp_path]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (2, "")
    assert port in line and "in use" in line


def test_unwritable_data_folder_gets_one_line(run, asked, tmp_path):
    # Permissions would not stop root, so something else is put in the way.
    (tmp_path / "file").touch()
    (tmp_path / "blocked" / "tablewright.sqlite").mkdir(parents=True)
    for folder in (tmp_path / "file", tmp_path / "file" / "data", tmp_path / "blocked"):
        line = run("serve", "--no-browser", "--data", folder).complaint()
        assert str(folder) in line and "cannot be written" in line


def test_file_that_is_no_database_is_left_alone(run, asked, tmp_path):
    (tmp_path / "tablewright.sqlite").write_text("notes" * 100)
    assert "not a database" in run("serve", "--no-browser", "--data", tmp_path).complaint()
    assert (tmp_path / "tablewright.sqlite").read_text() == "notes" * 100


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--port", "70000", "--port"),
        ("--proxy", "nginx", "--proxy"),
        ("--most-tables", "0", "--most-tables"),
        ("--bot-pause", "nan", "--bot-pause"),
        *(("--public-url", url, "--public-url") for url in ("games.example", "https://a.example/b", "http://a:b")),
        ("--database", "nonsense", "database URL"),
        ("--database", "sqlite://", "memory"),
    ],
)
def test_bad_option_names_its_cause(run, asked, tmp_path, option, value, cause):
    assert cause in run("serve", "--no-browser", "--data", tmp_path, option, value).complaint()

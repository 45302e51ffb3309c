"""PostgreSQL and nginx of our own, on loopback and in temporary folders."""

import itertools
import os
import re
import shutil
import signal
import socket
import ssl
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import httpx
import psycopg

from tests.hosting.tables import eventually

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
INITDB = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Postgres:
    def __init__(self):
        # It refuses to run as root, and another user could not get into pytest's folders.
        self.folder, self.port, self._names = Path(tempfile.mkdtemp()), free_port(), itertools.count()
        self._as = {"user": "nobody", "cwd": self.folder} if os.geteuid() == 0 else {}
        if self._as:
            shutil.chown(self.folder, "nobody")
        made = [INITDB, "--no-sync", "--auth=trust", "--username=club", "--encoding=UTF8", "--locale=C", self.folder]
        subprocess.run(made, check=True, stdout=subprocess.DEVNULL, **self._as)
        self.start()

    def _url(self, name):
        return f"postgresql://club@127.0.0.1:{self.port}/{name}"

    def start(self):
        command = [Path(INITDB).with_name("postgres"), "-D", self.folder, "-h", "127.0.0.1", "-p", str(self.port)]
        self.process = subprocess.Popen([*command, "-k", ""], stderr=subprocess.DEVNULL, **self._as)

        def ready():
            assert self.process.poll() is None, "PostgreSQL did not start"
            with suppress(psycopg.OperationalError), psycopg.connect(self._url("postgres")):
                return True

        eventually(ready)

    def crash(self):
        """It stops at once, and recovers from its log when it is started again."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait(30)

    def close(self):
        self.crash()
        shutil.rmtree(self.folder)

    def database(self):
        """The URL of a new, empty one."""
        name = f"club{next(self._names)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)


class Nginx:
    """With the configuration in the manual, in which only names, ports and paths are changed."""

    def __init__(self, folder, port, servers):
        self.url, self.key, self.folder = f"https://127.0.0.1:{port}", servers[0].key, folder
        certificate = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=127.0.0.1"]
        files = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", "privkey.pem", "-out", "fullchain.pem"]
        subprocess.run([*certificate, *files], cwd=folder, check=True, capture_output=True)
        manual = (Path(__file__).parents[1] / "docs" / "hosting.md").read_text(encoding="utf-8")
        site = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
        for written, ours in {
            ":8001 ": f":{servers[0].port} ",
            ":8002 ": f":{servers[1].port} ",
            "listen 443": f"listen 127.0.0.1:{port}",
            "/etc/letsencrypt/live/games.example.org": str(folder),
        }.items():
            assert written in site
            site = site.replace(written, ours)
        temporary = "".join(f"{use}_temp_path {use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        main = "daemon off; master_process off; pid nginx.pid; error_log error.log; events {}"
        (folder / "nginx.conf").write_text(f"{main} http {{ access_log access.log; {temporary}\n{site} }}")
        user = ["-g", "user root;"] if os.geteuid() == 0 else []
        self.process = subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "error.log", *user])
        self.tls = ssl.create_default_context(cafile=folder / "fullchain.pem")
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False, verify=self.tls)

        def ready():
            assert self.process.poll() is None, (folder / "error.log").read_text()
            with suppress(httpx.ConnectError):
                return self.http.get("/healthz").is_success

        eventually(ready)

    def stop(self):
        self.process.terminate()
        self.process.wait(20)

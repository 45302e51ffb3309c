#!/usr/bin/env python3
"""Run Tablewright from a checkout, installing it into .venv first when that is needed.

python3 run.py                 start the server
python3 run.py test [ARGS]     run the tests
python3 run.py COMMAND [ARGS]  any other tablewright command
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extra: str) -> None:
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "package-lock.json", "hatch_build.py"))
    digest = hashlib.sha256(recipe + bytes(ROOT)).hexdigest()
    stamp = HOME / f"installed{extra}"
    if stamp.exists() and stamp.read_text() == digest:
        return
    print("Installing Tablewright into .venv. This takes a minute, once.", file=sys.stderr)
    if not (HOME / "installed").exists():
        try:
            venv.create(HOME, with_pip=True, symlinks=os.name != "nt")
        except (subprocess.CalledProcessError, SystemExit):
            sys.exit("This Python cannot make a virtual environment. On Debian or Ubuntu, install python3-venv.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", f".{extra}"]
    if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed; pip gives the cause above.")
    for done in (stamp, HOME / "installed"):
        done.write_text(digest)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Tablewright needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install("[test]")
        os.chdir(ROOT)
        command = ["pytest", "-n", "auto", "--maxprocesses", "4", *arguments[1:]]
    else:
        install("")
        serving = not arguments or (arguments[0].startswith("-") and arguments[0] not in ("--help", "--version"))
        command = ["tablewright", *(["serve"] if serving else []), *arguments]
    line = [str(PYTHON), "-m", *command]
    if os.name == "nt":
        sys.exit(subprocess.call(line))
    os.execv(PYTHON, line)


if __name__ == "__main__":
    main(sys.argv[1:])

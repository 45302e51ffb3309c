"""What can be called from outside is what docs/api.md names: no more, and no less."""

import re
from collections import defaultdict
from inspect import signature
from pathlib import Path

import click

import tablewright
from tablewright.cli import tablewright as commands

PAGE = (Path(__file__).parents[1] / "docs" / "api.md").read_text(encoding="utf-8")


def named(heading):
    """Whatever is in code in the first column of that section's table."""
    section = PAGE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return [code for cell in re.findall(r"^\| (`.*?) \|", section, re.MULTILINE) for code in cell.split("`")[1::2]]


def test_the_package_exports_the_names_on_the_page():
    names = {code.partition("(")[0] for code in named("Python")}
    assert {name for name in names if "." not in name} == set(tablewright.__all__)


def test_functions_and_methods_take_the_arguments_on_the_page():
    match = tablewright.new("change", seed=1)
    for code in named("Python"):
        name, call, arguments = code.partition("(")
        found = getattr(match if "." in name else tablewright, name.removeprefix("match."))
        if call:
            assert list(signature(found).parameters) == re.findall(r"\w+", arguments), name


def test_commands_take_the_flags_on_the_page():
    promised = defaultdict(lambda: {"--json"})
    for code in named("Command line"):
        promised[code.split()[0]] |= set(re.findall(r"--[a-z-]+", code.replace("STORE", "--data --database")))
    context = click.Context(commands)
    found = {name: commands.get_command(context, name).params for name in commands.list_commands(context)}
    flags = {name: {flag for one in found[name] for flag in one.opts if flag.startswith("-")} for name in found}
    assert flags == promised


def test_the_server_describes_the_routes_on_the_page(server):
    def plain(route):
        return re.sub(r"\{\w+\}", "{}", route).partition("[")[0]

    paths = server.http.get("/schema/openapi.json").json()["paths"]
    described = {plain(f"{method.upper()} {path}") for path in paths for method in paths[path]}
    assert server.http.get("/metrics").status_code == 200
    assert described | {"GET /metrics"} == {plain(code) for code in named("HTTP") if re.match(r"[A-Z]+ /", code)}

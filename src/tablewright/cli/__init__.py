"""The command line: one module for each command."""

import io
import sys
from importlib import import_module

import click

from tablewright.engine.refusals import Illegal, Unreadable
from tablewright.hosting.errors import Refused

_NAMES = ("serve", "games", "odds", "lookup", "import", "simulate", "replay", "export", "restore", "backup", "tables")
# A command's module and function share its name; `import` is a keyword.
_COMMANDS = {name: "import_" if name == "import" else name for name in _NAMES}


class _Commands(click.Group):
    """A command's module is imported only when it runs, since the server's is slow to load."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{_COMMANDS[cmd_name]}"), _COMMANDS[cmd_name])
        return command


@click.group(cls=_Commands)
@click.version_option(package_name="tablewright")
def tablewright() -> None:
    """A tabletop that runs the rules."""


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected output on Windows has no minus sign, and no blocks for bars.
        sys.stdout.reconfigure(errors="replace")
    try:
        tablewright.main(arguments, "tablewright", standalone_mode=False)
        return
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return
    except click.Abort:
        sys.exit(130)
    except click.ClickException as error:
        cause = error.format_message()
    except (Illegal, Unreadable, Refused) as error:
        cause = str(error)
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}." if error.filename else str(error)
    click.echo(f"tablewright: {' '.join(cause.split())}", err=True)
    sys.exit(2)

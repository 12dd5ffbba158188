"""The root command. It imports a subcommand only to run it, so that `--help` is instant."""

import importlib
import io
import multiprocessing
import sys
from typing import Any

import click

from periple_cli.output import print_problems, printable

_COMMANDS = {
    "play": "Open the game, or one map, journey or save.",
    "map": "Report on a map, or draw it.",
    "journey": "Play a journey at the terminal.",
    "forecast": "Simulate each route of a journey at each pace.",
    "mod": "Make, check, install and manage mods.",
    "tileset": "Export the terrain as a Tiled tileset.",
    "bench": "Benchmark the core beside its peers.",
}


def _remember_debug(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    context.meta["debug"] = wanted or context.meta.get("debug", False)


def _with_debug(command: click.Command) -> click.Command:
    if all(parameter.name != "debug" for parameter in command.params):
        command.params.append(
            click.Option(
                ["--debug"],
                is_flag=True,
                expose_value=False,
                callback=_remember_debug,
                help="Show a traceback on an error.",
            )
        )
    for below in getattr(command, "commands", {}).values():
        _with_debug(below)
    return command


class _Root(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = cmd_name.strip().lower()
        if name not in _COMMANDS:
            return None
        module = importlib.import_module(f"periple_cli.{name}")
        commands = [found for found in vars(module).values() if isinstance(found, click.Command)]
        return _with_debug(next(found for found in commands if found.name == name))

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception as error:
            if ctx.meta.get("debug"):
                raise
            _report(error)
            ctx.exit(1)


def _report(error: Exception) -> None:
    from periple import PeripleError, Place, Problem

    if isinstance(error, PeripleError):
        print_problems(error.problems)
    elif isinstance(error, OSError) and error.filename:
        print_problems([Problem(error.strerror or str(error), Place(error.filename))])
    else:
        fault = printable(f"{type(error).__name__}: {error}")
        fix = "Run it again with --debug to see where."
        print_problems([Problem(f"Périple met an unexpected fault ({fault})", fix=fix)])


@click.group(
    "periple",
    cls=_Root,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "token_normalize_func": str.lower},
)
@click.version_option(package_name="periple")
@click.pass_context
def root(context: click.Context) -> None:
    """Périple: explore on foot, and cross a country by the day.

    With no command, it opens the game.
    """
    if context.invoked_subcommand is None:
        play = root.get_command(context, "play")
        assert play is not None
        with play.make_context("play", [], parent=context) as inner:
            play.invoke(inner)


_with_debug(root)


def main() -> None:
    """Run the command line."""
    # The forecast's worker processes start here in a frozen bundle.
    multiprocessing.freeze_support()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    root(prog_name="periple")

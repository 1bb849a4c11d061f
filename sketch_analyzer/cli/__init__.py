"""The `sketch-analyzer` command. Each subcommand is the `command` of the module of its name."""

import atexit
import gc
import os
import sys
from contextlib import nullcontext
from importlib import import_module
from typing import Any

import click

from sketch_analyzer.cli import terminal
from sketch_analyzer.errors import SketchError
from sketch_analyzer.threads import one_thread
from sketch_analyzer.wording import printable, suggestion

COMMANDS = ["draw", "label", "evaluate", "convert", "sets", "lesson", "author", "expression"]
COLLECT_AFTER = 50_000  # New objects between two garbage collections. Python 3.11 has 700.


class _LazyGroup(click.Group):
    """Imports only the command that is run, and shows a `SketchError` as one line."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            return import_module(f"{__name__}.{cmd_name}").command
        if not ctx.resilient_parsing:  # As it is while a shell completes a name.
            ctx.fail(f"No such command {cmd_name!r}{suggestion(cmd_name, COMMANDS)}")
        return None

    def main(self, args: Any = None, *more: Any, **options: Any) -> Any:
        terminal.prepare_output()
        if args is None and sys.platform == "win32":
            args = terminal.expand_wildcards(sys.argv[1:])
        return super().main(args, *more, **options)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # `draw` is the default, with its options or its file too.
        first = args[0] if args else "-"
        if first not in (*COMMANDS, "-h", "--help", "--version") and (first.startswith("-") or "." in first):
            args = ["draw", *args]
        ctx.meta["window"] = args[0] == "draw"
        if not ctx.meta["window"]:
            # Collecting garbage while importing and at exit would take a fifth of a short command's time.
            gc.set_threshold(COLLECT_AFTER)
            atexit.register(gc.freeze)
        with terminal.system_errors_explained():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        # For libraries that are not loaded yet, and for the processes that a command starts.
        for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
            os.environ.setdefault(variable, "1")
        # The window takes a signal as a request to close, and saves its drawing first.
        signals = nullcontext() if ctx.meta["window"] else terminal.tidy_exit_on_signals()
        try:
            with one_thread(), signals, terminal.warnings_as_lines(), terminal.system_errors_explained():
                return super().invoke(ctx)
        except SketchError as error:
            raise click.ClickException(printable(str(error))) from error
        except click.exceptions.NoArgsIsHelpError:
            raise
        except click.UsageError as error:
            # Raised anew, without a context, it leaves out the usage text, so that this too is one line.
            advice = f" (see: {(error.ctx or ctx).command_path} --help)"
            raise click.UsageError(printable(error.format_message().removesuffix(".") + advice)) from error


@click.group(
    cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="sketch-analyzer", prog_name="Sketch Analyzer")
def main() -> None:
    """Name the things in a drawing and their parts, tell who drew it, and pose a face rig.

    With no command, it opens the window. Add --help to a command to see its options and examples.
    """

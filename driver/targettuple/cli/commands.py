"""The subcommands."""

from __future__ import annotations

import gc
import json
import sys
from collections.abc import Callable, Iterator
from typing import Any

import click

from .. import api
from ..emit import Output
from ..errors import UsageError
from . import console, questions

SCHEMAS = ("target", "toolchain", "output")
_OBJECTS_PER_COLLECTION = 50_000
# Compiler flags pass through to our own parser.
_RAW = {"ignore_unknown_options": True}
_STRICT = click.option("--strict", is_flag=True, help="Make every warning an error.")


def run(words: list[str]) -> int:
    # The script turns the collector off. These run for long, with many objects and few cycles.
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    gc.enable()
    if "--help" in words:
        console.output()  # click would say nothing if standard output is closed
    try:
        # Click would take a quoted line that begins with one of our options for that option.
        shielded = [f" {word}" if questions.is_line(word) else word for word in words]
        status = cli.main(shielded, "targettuple", standalone_mode=False)
    except click.Abort:
        raise KeyboardInterrupt from None
    except click.ClickException as problem:
        message = problem.format_message().rstrip(".")
        raise UsageError(f"{message}; see `targettuple {words[0]} --help`") from None
    except SystemExit:
        # This is how click reports a closed pipe.
        raise BrokenPipeError from None
    return int(status or 0)


def summaries() -> Iterator[tuple[str, str]]:
    for name, command in cli.commands.items():
        pieces = command.collect_usage_pieces(click.Context(command))
        yield " ".join([name, *pieces[1:]]), command.get_short_help_str(200).rstrip(".")


def _shared_options(command: Callable[..., Any]) -> Callable[..., Any]:
    text = "The profile for each line that names none."
    return click.option("--toolchain", metavar="FILE|NAME", help=text)(_STRICT(command))


def _print(output: Output, strict: bool) -> None:
    if strict:
        api.refuse_warnings(output.warnings)
    console.report("warning", output.warnings)
    console.write(output.text)


@click.group()
def cli() -> None:
    pass


@cli.command(context_settings=_RAW)
@click.argument("first", metavar="'LINE'")
@click.argument("second", metavar="'LINE'")
@click.option("--emit", type=click.Choice(["text", "json"]), default="text")
@_shared_options
def diff(first: str, second: str, emit: str, toolchain: str | None, strict: bool) -> int:
    """Show the fields in which two targets differ, and which of those break linking.

    Exits with 0 if they are the same, 1 if they differ, and 2 if it could not tell.
    """
    chosen = [f"--toolchain={toolchain}"] if toolchain else []
    return questions.diff(
        [first, second, f"--emit={emit}", *chosen, *(["--strict"] if strict else [])]
    )


@cli.command(context_settings=_RAW)
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--against", metavar="'LINE'", help="The target that the files must suit.")
@click.option(
    "--allow",
    multiple=True,
    metavar="PATTERN",
    help="Vouch for the functions or files of this name, such as '*_avx2'.",
)
@click.option("--emit", type=click.Choice(["text", "json", "yaml"]), default="text")
@_shared_options
def check(
    files: tuple[str, ...],
    against: str | None,
    allow: tuple[str, ...],
    emit: str,
    toolchain: str | None,
    strict: bool,
) -> int:
    """Check that programs, libraries, packages and compile databases link, and run on a target.

    Exits with 0 if they will, 1 if they will not, and 2 if it could not tell.
    """
    from .checking import check_files

    target = None
    if against is not None:
        target = questions.resolve(questions.read(against, toolchain, strict))
    return check_files(files, target, allow, emit, toolchain, strict)


@cli.command(context_settings=_RAW)
@click.argument("expression", metavar="'EXPRESSION'")
@click.argument("flags", nargs=-1, type=click.UNPROCESSED, metavar="[FLAG...]")
def requires(expression: str, flags: tuple[str, ...]) -> int:
    """Evaluate a lit REQUIRES expression for a target.

    Exits with 0 if it is true, 1 if it is false, and 2 if it could not tell.
    """
    return questions.requires([expression, *flags])


@cli.command()
@click.argument("database")
@click.option("--output", metavar="FILE", help="Write to FILE, which is replaced in one step.")
@_shared_options
def translate(database: str, output: str | None, toolchain: str | None, strict: bool) -> int:
    """Rewrite a GCC project's compile_commands.json for clangd, clang-tidy and bindgen.

    Give --toolchain a profile from `probe` for that GCC's headers and types. An entry that cannot
    be translated is kept as it was, and the status is then 1.
    """
    from .translating import translate_database

    return translate_database(database, output, toolchain, strict)


@cli.command("list", context_settings=_RAW)
@click.argument("what")
@click.argument("flags", nargs=-1, type=click.UNPROCESSED, metavar="[FLAG...]")
def list_(what: str, flags: tuple[str, ...]) -> None:
    """List cpus, archs, abis, fpus, features, fields, parts, names, targets, triples and more.

    The others are toolchains and formats. The flags name the target. A * marks what is in use.
    """
    questions.list_([what, *flags])


@cli.command(context_settings={"help_option_names": ["--help"]})
@click.argument("compiler")
@click.option(
    "-target",
    "--target",
    "triples",
    multiple=True,
    metavar="TRIPLE",
    help="Ask a clang about this triple and its family, not about all.",
)
@_STRICT
def probe(compiler: str, triples: tuple[str, ...], strict: bool) -> None:
    """Question a real clang or GCC, and print a profile of its defaults and all that it takes."""
    from ..probe import probe as question

    output = question(compiler, triples, console.show_progress)
    _print(output, strict)


@cli.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@_STRICT
def infer(files: tuple[str, ...], strict: bool) -> None:
    """Print a config for a device, from its /proc/cpuinfo and a program, libc or root folder."""
    from ..infer import infer as describe

    output = describe(["/dev/stdin" if name == "-" else name for name in files])
    _print(output, strict)


@cli.command()
@_shared_options
def batch(toolchain: str | None, strict: bool) -> int:
    """Read one command line per input line, and write one line of JSON for each.

    A bad line gives {"error": ...} in its place. Exits with 1 if any line was bad.
    """
    from .batch import answer_all

    if sys.stdin is None:
        raise UsageError("standard input is closed; batch reads its lines from there")
    return answer_all(sys.stdin.buffer, console.output().buffer, toolchain, strict)


@cli.command()
@click.argument("kind", type=click.Choice(SCHEMAS), metavar="|".join(SCHEMAS))
def schema(kind: str) -> None:
    """Print the JSON Schema of a config, a profile or the JSON output."""
    from ..emit.schemas import schema_of

    console.write(json.dumps(schema_of(kind), indent=2))

"""Our own options. A family's flags are in its fields' rows."""

from __future__ import annotations

from ..model.record import Record


class Option(Record):
    key: str  # the attribute of `Line` that it sets
    spellings: tuple[str, ...]
    value: str | None  # the name of its value; it comes as the next word or after `=`
    help: str


OPTIONS = (
    Option("triple", ("-target", "--target"), "TRIPLE", "start from this triple"),
    Option("configs", ("-config", "--config"), "FILE|NAME", "apply a config; may be repeated"),
    Option("stored_tuple", ("--tuple",), "TEXT", "start from what --emit=tuple printed"),
    Option("toolchain", ("--toolchain",), "FILE|NAME", "take defaults from this profile"),
    Option(
        "function_target",
        ("--function-target",),
        "TEXT",
        "describe a function with this target attribute",
    ),
    Option("emit", ("--emit",), "FORMAT", "print in this format"),
    Option("get", ("--get",), "FIELD", "print one field of the JSON, such as backend.cpu"),
    Option("output", ("--output",), "FILE", "write the result to this file, if it would change"),
    Option("explain", ("--explain",), None, "say what set each field, and what that overrode"),
    Option("strict", ("--strict",), None, "make every warning an error"),
    Option(
        "list_cpus",
        ("--print-supported-cpus", "-print-supported-cpus", "-mcpu=help", "-mtune=help"),
        None,
        "list the target's CPUs",
    ),
    Option(
        "query",
        ("-dumpmachine", "-print-target-triple", "--print-target-triple"),
        None,
        "print the triple, as clang's driver has it",
    ),
    Option(
        "query",
        ("-print-effective-triple", "--print-effective-triple"),
        None,
        "print the backend's triple",
    ),
    Option(
        "query", ("-print-multiarch", "--print-multiarch"), None, "print Debian's multiarch name"
    ),
    Option("query", ("-###",), None, "print the target's part of the cc1 line"),
    Option("query", ("-dM",), None, "with -E, print the target's predefined macros"),
    Option(
        "help", ("-h", "--help", "-help"), None, "print this help; with a target, its flags too"
    ),
    Option("version", ("--version",), None, "print the version"),
)
BY_SPELLING = {spelling: option for option in OPTIONS for spelling in option.spellings}

COMMANDS = ("batch", "check", "translate", "diff", "infer", "list", "probe", "requires", "schema")

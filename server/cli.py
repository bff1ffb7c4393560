"""The `parlour` command."""

import argparse
import os
import socket
import sys
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import get_args

from engine.games import GAMES
from engine.simulation import Skill, Spoiler
from server import envfile, environment
from server.config import Config, read_config, unknown_variables
from server.errors import CommandError


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        return _run(arguments)
    except CommandError as error:
        for line in str(error).splitlines():
            print(f"parlour: {line}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def _port(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 1 to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    # Suppressed defaults let these two stand before or after the command.
    folder = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    folder.add_argument("--data-dir", metavar="DIR", help="where games, decks and the host key are kept")
    folder.add_argument("--config", metavar="FILE", type=Path, help="a TOML file of settings")
    as_json = argparse.ArgumentParser(add_help=False)
    as_json.add_argument("--json", action="store_true", help="print JSON")

    parser = argparse.ArgumentParser(
        prog="parlour",
        description="Two party games about people. With no command, play them on this terminal.",
        parents=[folder],
    )
    parser.add_argument("--version", action="version", version=f"parlour {version('parlour')}")
    parser.add_argument("--plain", action="store_true", help="play line by line, as for a screen reader")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    serve = commands.add_parser("serve", parents=[folder], help="host games over SSH, and for browsers")
    serve.add_argument("--host", help="the address to listen on (default: all)")
    serve.add_argument("--port", help="default: 2222")
    serve.add_argument("--public-host", metavar="HOST", help="the name or address to put in invitations")
    serve.add_argument("--public-port", metavar="PORT", help="the port to put in invitations")
    serve.add_argument("--web-port", metavar="PORT", help="also serve browsers, on this port (default: off)")
    serve.add_argument(
        "--try-web-port",
        metavar="PORT",
        type=_port,
        help="if web_port is not set: this port or the next free one, or else none",
    )
    serve.add_argument("--web-host", metavar="HOST", help="the address for that (default: as --host)")
    serve.add_argument(
        "--public-url", metavar="URL", help="the start of links, like https://play.example.org"
    )

    decks = commands.add_parser("decks", help="list, check and import decks").add_subparsers(
        dest="action", required=True
    )
    decks.add_parser("list", parents=[folder, as_json], help="the decks that the server's rooms can choose")
    decks.add_parser("check", help="find every problem in deck files").add_argument(
        "files", metavar="FILE", nargs="+", type=Path
    )
    importer = decks.add_parser(
        "import", help="make a deck from a list, a spreadsheet, JSON, YAML or Markdown"
    )
    importer.add_argument("file", metavar="FILE", type=Path)
    importer.add_argument("--kind", help="characters, phrases, ego, melo or duo, for a file that doesn't say")
    importer.add_argument(
        "--column",
        metavar="NAME",
        action="append",
        help="the column, key, sheet or section that holds the cards; may be repeated",
    )
    importer.add_argument(
        "--encoding", metavar="NAME", help="such as mac-roman or windows-1252; default: detected"
    )
    importer.add_argument(
        "--strict",
        action="store_true",
        help="refuse a list with a repeat or an over-long line, instead of leaving it out",
    )
    importer.add_argument("-o", "--output", metavar="OUT.toml", type=Path, required=True)

    simulate = commands.add_parser("simulate", parents=[as_json], help="have bots play many games")
    simulate.add_argument("game", choices=list(GAMES))
    simulate.add_argument("--players", metavar="N", type=_count, help="default: 4")
    simulate.add_argument("--games", metavar="N", type=_count, default=100, help="default: 100")
    simulate.add_argument("--seed", metavar="S", type=int, default=0)
    simulate.add_argument(
        "--bots",
        choices=get_args(Skill),
        default="random",
        help="shuffled is a control for smart; people guess as people might, in Caractère",
    )
    simulate.add_argument(
        "--option",
        metavar="NAME=VALUE",
        action="append",
        default=[],
        help="a game option, such as fair_play=yes; may be repeated",
    )
    simulate.add_argument(
        "--spoiler",
        choices=get_args(Spoiler),
        help="with --bots people: who plays against the spirit of Caractère",
    )

    commands.add_parser(
        "status", parents=[folder, as_json], help="whether the server is up: exit 0 if so, else 1"
    )
    rooms = commands.add_parser("rooms", help="list and delete rooms, and export their cards").add_subparsers(
        dest="action", required=True
    )
    rooms.add_parser("list", parents=[folder, as_json], help="every stored room")
    rooms.add_parser("delete", parents=[folder], help="delete a room for good").add_argument(
        "code", metavar="CODE"
    )
    exporter = rooms.add_parser("export", parents=[folder], help="a room's own cards, as a deck file")
    exporter.add_argument("code", metavar="CODE")
    exporter.add_argument("-o", "--output", metavar="FILE", type=Path, help="default: standard output")
    for name, text in (
        ("backup", "save the data folder to a file"),
        ("restore", "fill an empty data folder from a backup"),
    ):
        commands.add_parser(name, parents=[folder], help=text).add_argument("file", metavar="FILE", type=Path)
    commands.add_parser("repair", parents=[folder], help="keep all that can be read of a damaged database")
    return parser


def _config(arguments: argparse.Namespace) -> Config:
    return _settings(arguments, os.environ)[0]


def _settings(arguments: argparse.Namespace, environ: Mapping[str, str]) -> tuple[Config, set[str]]:
    _warn(unknown_variables(environ))
    return read_config(vars(arguments), environ, getattr(arguments, "config", None))


def _warn(warnings: list[str]) -> None:
    for warning in warnings:
        print(f"parlour: {warning}", file=sys.stderr)


def _need_unix(command: str) -> None:
    if sys.platform == "win32" or not hasattr(socket, "AF_UNIX"):
        raise CommandError(
            f"`{command}` is for a server, which needs Linux or macOS: on Windows, use WSL or Docker. "
            "To play on this computer, run `parlour` alone"
        )


def _run(arguments: argparse.Namespace) -> int:
    # Imported late: Textual must follow the scrub, and local play must not need what only a server has.
    own_environ = dict(os.environ)
    environment.scrub()
    match arguments.command:
        case None:
            from server.commands.play import play

            return play(_config(arguments), own_environ, arguments.plain)
        case "serve":
            return _serve(arguments)
        case "simulate":
            from server.commands.simulate import simulate

            return simulate(
                arguments.game,
                arguments.players,
                arguments.games,
                arguments.seed,
                arguments.bots,
                arguments.json,
                options=arguments.option,
                spoiler=arguments.spoiler,
            )
        case "decks":
            return _decks(arguments, arguments.action)
        case "repair":
            from server.commands.repair import repair

            return repair(_config(arguments))
        case "backup" | "restore":
            from server.commands.backup import backup, restore

            return (backup if arguments.command == "backup" else restore)(_config(arguments), arguments.file)
        case "rooms" if arguments.action == "export":
            from server.commands.export import export

            return export(_config(arguments), arguments.code, arguments.output)
    _need_unix(arguments.command)
    from server.commands import admin

    if arguments.command == "status":
        return admin.status(_config(arguments), arguments.json)
    if arguments.action == "list":
        return admin.list_rooms(_config(arguments), arguments.json)
    return admin.delete_room(_config(arguments), arguments.code)


def _serve(arguments: argparse.Namespace) -> int:
    _need_unix("serve")
    from server.commands.serve import serve

    environ, warnings = envfile.password_as_typed(os.environ)
    _warn(warnings)
    config, given = _settings(arguments, environ)
    return serve(config, None if "web_port" in given else arguments.try_web_port)


def _decks(arguments: argparse.Namespace, action: str) -> int:
    from decks.library import load_library
    from server.commands import decks
    from server.store.database import DECKS

    if action == "check":
        return decks.check(arguments.files)
    if action == "import":
        return decks.import_file(
            arguments.file,
            arguments.kind,
            arguments.output,
            column=arguments.column,
            encoding=arguments.encoding,
            strict=arguments.strict,
        )
    config = _config(arguments)
    return decks.list_decks(load_library(config.folder() / DECKS, config.deck_files), arguments.json)

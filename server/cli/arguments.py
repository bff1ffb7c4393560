"""What can be typed after `parlour`, and its help."""

import re
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, BooleanOptionalAction, _SubParsersAction
from importlib.metadata import version
from pathlib import Path
from typing import TypeAlias, get_args

from engine.caractere.people import Spoiler
from engine.games import GAMES
from engine.simulation import Skill

_Commands: TypeAlias = "_SubParsersAction[ArgumentParser]"


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def _port(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise ArgumentTypeError(f"{text!r} is not a port from 1 to 65535")
    return int(text)


def _duration(text: str) -> int:
    """In seconds."""
    if not (found := re.fullmatch(r"([1-9][0-9]{0,3})([hd])", text.lower())):
        raise ArgumentTypeError(f"{text!r} is not a number of hours or days up to 9999, such as 12h or 30d")
    return int(found[1]) * (3600 if found[2] == "h" else 86_400)


def command_line() -> ArgumentParser:
    # Suppressed defaults let these two stand before or after the command.
    folder = ArgumentParser(add_help=False, argument_default=SUPPRESS)
    folder.add_argument("--data-dir", metavar="DIR", help="where games, decks and the host key are kept")
    folder.add_argument("--config", metavar="FILE", type=Path, help="a TOML file of settings")
    as_json = ArgumentParser(add_help=False)
    as_json.add_argument("--json", action="store_true", help="print JSON")

    parser = ArgumentParser(
        prog="parlour",
        description="Two party games about people. With no command, play them on this terminal.",
        parents=[folder],
    )
    parser.add_argument("--version", action="version", version=f"parlour {version('parlour')}")
    parser.add_argument("--plain", action="store_true", help="play line by line, as for a screen reader")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    _serve(commands, folder)
    _decks(commands, folder, as_json)
    _simulate(commands, as_json)
    _maintenance(commands, folder, as_json)
    _reports_and_bans(commands, [folder, as_json])
    return parser


def _serve(commands: _Commands, folder: ArgumentParser) -> None:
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
    serve.add_argument(
        "--start-afresh",
        action="store_true",
        help="if the data folder has lost its database, start with no rooms",
    )
    serve.add_argument("--web-host", metavar="HOST", help="the address for that (default: as --host)")
    serve.add_argument(
        "--public-url", metavar="URL", help="the start of links, like https://play.example.org"
    )
    serve.add_argument(
        "--trusted-proxies",
        metavar="ADDRESSES",
        type=lambda text: text.split(","),
        help="proxies whose X-Forwarded-For is believed, with commas between them",
    )
    tunnel = serve.add_mutually_exclusive_group()
    tunnel.add_argument(
        "--share",
        metavar="RELAY",
        nargs="?",
        const="localhost.run",
        help="get a public link from [user@]host[:port] or cloudflared (default: localhost.run)",
    )
    tunnel.add_argument(
        "--behind", metavar="URL", help="serve a tunnel that you run, from this link to 127.0.0.1:8222"
    )
    serve.add_argument(
        "--share-port",
        metavar="PORT",
        type=_port,
        help="with --share and --public-url: the port that your server's proxy leads to (default: 8222)",
    )


def _decks(commands: _Commands, folder: ArgumentParser, as_json: ArgumentParser) -> None:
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
        help='the column, key, sheet or section that holds the cards; repeat it, or give "*" for every list',
    )
    importer.add_argument(
        "--encoding", metavar="NAME", help="such as windows-1252, for a file that fits several"
    )
    importer.add_argument(
        "--header", action=BooleanOptionalAction, help="whether the first row names the columns"
    )
    importer.add_argument(
        "--strict",
        action="store_true",
        help="refuse a list with a repeat or an over-long line, instead of leaving it out",
    )
    importer.add_argument("--force", action="store_true", help="replace the deck file if it exists")
    importer.add_argument("-o", "--output", metavar="OUT.toml", type=Path, required=True)


def _simulate(commands: _Commands, as_json: ArgumentParser) -> None:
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


def _following_up(rooms: _Commands, parents: list[ArgumentParser]) -> None:
    find = rooms.add_parser("find", parents=parents, help="rooms by their name, a person's or a card")
    find.add_argument("text", metavar="TEXT")
    show = rooms.add_parser(
        "show", parents=parents, help="a room's members, and its cards with their authors"
    )
    show.add_argument("code", metavar="CODE")
    remove = rooms.add_parser("remove", parents=parents, help="take a member or a card out of a room")
    remove.add_argument("code", metavar="CODE")
    what = remove.add_mutually_exclusive_group(required=True)
    what.add_argument("--member", metavar="NAME", help="keep them out, and remove their cards and moments")
    what.add_argument("--card", metavar="ID", help="as `rooms show` gives it")


def _reports_and_bans(commands: _Commands, parents: list[ArgumentParser]) -> None:
    reports = commands.add_parser("reports", parents=parents, help="list and close players' reports")
    doing = reports.add_mutually_exclusive_group()
    doing.add_argument("--all", action="store_true", help="list the closed ones too")
    doing.add_argument("--close", metavar="NUMBER", nargs="+", type=_count)
    ban = commands.add_parser("ban", parents=parents, help="shut out a person or an address for a time")
    ban.add_argument(
        "--for",
        dest="seconds",
        metavar="TIME",
        type=_duration,
        default="7d",
        help="such as 12h (default: 7d)",
    )
    ban.add_argument("--reason", metavar="TEXT", default="", help="a note that only you see")
    for command in (ban, commands.add_parser("unban", parents=parents, help="lift a ban")):
        command.add_argument(
            "target", metavar="WHO", help="an address, a range, a person's id or a room's code"
        )
        command.add_argument(
            "name", metavar="NAME", nargs="?", help="after a room's code, one of its members"
        )
    commands.add_parser("bans", parents=parents, help="the bans in force")


def _maintenance(commands: _Commands, folder: ArgumentParser, as_json: ArgumentParser) -> None:
    commands.add_parser(
        "status", parents=[folder, as_json], help="whether the server is up: exit 0 if so, else 1"
    )
    rooms = commands.add_parser(
        "rooms", help="find, show and delete rooms, remove or let in a member, export cards"
    ).add_subparsers(dest="action", required=True)
    rooms.add_parser("list", parents=[folder, as_json], help="every stored room")
    _following_up(rooms, [folder, as_json])
    rooms.add_parser("delete", parents=[folder], help="delete a room for good").add_argument(
        "code", metavar="CODE"
    )
    rejoin = rooms.add_parser("rejoin", parents=[folder], help="print a new rejoin code for a member")
    rejoin.add_argument("code", metavar="CODE")
    rejoin.add_argument("name", metavar="NAME")
    exporter = rooms.add_parser("export", parents=[folder], help="a room's own cards, as a deck file")
    exporter.add_argument("code", metavar="CODE")
    exporter.add_argument("--scrapbook", action="store_true", help="its scrapbook instead, as one HTML file")
    exporter.add_argument("-o", "--output", metavar="FILE", type=Path, help="default: standard output")
    for name, text in (
        ("backup", "save the data folder to a file"),
        ("restore", "fill an empty data folder, or a stopped server that has no rooms, from a backup"),
    ):
        commands.add_parser(name, parents=[folder], help=text, description=text).add_argument(
            "file", metavar="FILE", type=Path
        )
    commands.add_parser("repair", parents=[folder], help="keep all that can be read of a damaged database")

"""Reads the arguments and settings, and runs the command that they name."""

import argparse
import os
import socket
import sys
from collections.abc import Mapping, Sequence

from server.base.errors import CommandError
from server.cli import environment
from server.cli.arguments import command_line
from server.settings import envfile
from server.settings.config import Config, read_config, unknown_variables


def main(argv: Sequence[str] | None = None) -> int:
    arguments = command_line().parse_args(argv)
    try:
        return _run(arguments)
    except CommandError as error:
        for line in str(error).splitlines():
            print(f"parlour: {line}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _config(arguments: argparse.Namespace) -> Config:
    return _settings(arguments, os.environ)[0]


def _settings(arguments: argparse.Namespace, environ: Mapping[str, str]) -> tuple[Config, set[str]]:
    _warn(unknown_variables(environ))
    config, given, warnings = read_config(vars(arguments), environ, getattr(arguments, "config", None))
    _warn(warnings)
    return config, given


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
    # Commands are imported late: Textual must see the cleaned environment, and local play needs no server.
    own_environ = dict(os.environ)
    environment.scrub()
    match arguments.command:
        case None:
            from server.cli.commands.play import play

            return play(_config(arguments), own_environ, arguments.plain)
        case "serve":
            return _serve(arguments)
        case "simulate":
            from server.cli.commands.simulate import simulate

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
            from server.cli.commands.repair import repair

            return repair(_config(arguments))
        case "backup" | "restore":
            from server.cli.commands.backup import backup, restore

            return (backup if arguments.command == "backup" else restore)(_config(arguments), arguments.file)
        case "rooms" if arguments.action == "export":
            from server.cli.commands.export import export

            return export(_config(arguments), arguments.code, arguments.output, scrapbook=arguments.scrapbook)
    _need_unix(arguments.command)
    if arguments.command == "status":
        from server.cli.commands.status import status

        return status(_config(arguments), arguments.json)
    if arguments.command != "rooms" or arguments.action in ("find", "show", "remove"):
        return _moderate(arguments, _config(arguments), arguments.json)
    from server.cli.commands import rooms

    if arguments.action == "list":
        return rooms.list_rooms(_config(arguments), arguments.json)
    if arguments.action == "rejoin":
        return rooms.rejoin(_config(arguments), arguments.code, arguments.name)
    return rooms.delete_room(_config(arguments), arguments.code)


def _moderate(arguments: argparse.Namespace, config: Config, as_json: bool) -> int:
    from server.cli.commands import bans, inspecting, reports

    match arguments.action if arguments.command == "rooms" else arguments.command:
        case "find":
            return inspecting.find(config, arguments.text, as_json=as_json)
        case "show":
            return inspecting.show(config, arguments.code, as_json=as_json)
        case "remove":
            return inspecting.remove(
                config, arguments.code, arguments.member, arguments.card, as_json=as_json
            )
        case "reports" if arguments.close:
            return reports.close_reports(config, arguments.close, as_json=as_json)
        case "reports":
            return reports.list_reports(config, closed_too=arguments.all, as_json=as_json)
        case "ban":
            who = arguments.target, arguments.name
            return bans.ban(config, *who, arguments.seconds, arguments.reason, as_json=as_json)
        case "unban":
            return bans.unban(config, arguments.target, arguments.name, as_json=as_json)
    return bans.list_bans(config, as_json=as_json)


def _serve(arguments: argparse.Namespace) -> int:
    _need_unix("serve")
    from server.cli.commands.serve import serve
    from server.cli.sharing import choose_route

    environ, warnings = envfile.password_as_typed(os.environ)
    _warn(warnings)
    config, given = _settings(arguments, environ)
    config, route = choose_route(config, arguments.share, arguments.share_port, arguments.behind)
    try_web_port = None if "web_port" in given else arguments.try_web_port
    return serve(config, route, try_web_port, start_afresh=arguments.start_afresh)


def _decks(arguments: argparse.Namespace, action: str) -> int:
    from decks.library import load_library
    from server.cli.commands import decks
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
            header=arguments.header,
            strict=arguments.strict,
            force=arguments.force,
        )
    config = _config(arguments)
    return decks.list_decks(load_library(config.folder() / DECKS, config.deck_files), arguments.json)

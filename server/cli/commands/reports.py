"""`parlour reports`, which lists and closes what players have reported."""

import json
import time
from collections.abc import Iterator
from dataclasses import asdict

from server.base.errors import CommandError
from server.cli import sanctions, stored
from server.cli.control import Message
from server.cli.printing import in_utc, print_lines
from server.settings.config import Config
from server.store import reports
from server.store.reports import Report


def list_reports(config: Config, *, closed_too: bool, as_json: bool) -> int:
    with stored.reading(stored.server_database(config.folder())) as reader:
        listed = [_facts(one) for one in reports.kept(reader, time.time()) if closed_too or not one.closed]
        if as_json:
            print(json.dumps(listed))
        else:
            print_lines([line for one in listed for line in _described(one)] or ["No report is open."])
    return 0


def _facts(report: Report) -> Message:
    dates = {"made": in_utc(report.made), "closed": in_utc(report.closed) if report.closed else None}
    return {"number": report.number, "code": report.code, **dates, **asdict(report.complaint)}


def _described(report: Message) -> Iterator[str]:
    name = f" ({report['room_name']})" if report["room_name"] else ""
    closed = f", closed {report['closed']}" if report["closed"] else ""
    yield f"Report {report['number']}, {report['made']} UTC{closed}, room {report['code']}{name}"
    yield f"  By:    {report['author']} ({', '.join(report['people']) or 'no key or cookie'})"
    yield f"  {report['kind'].capitalize() + ':':7}{report['text']}"
    if report["card"]:
        yield f"  Id:    {report['card']}"


def close_reports(config: Config, numbers: list[int], *, as_json: bool) -> int:
    with stored.reading(stored.server_database(config.folder())) as reader:
        still_open = [one.number for one in reports.kept(reader, time.time()) if not one.closed]
    if wrong := [number for number in numbers if number not in still_open]:
        expected = f"The open ones are: {', '.join(map(str, still_open))}" if still_open else "None is open"
        raise CommandError(f"there is no open report {wrong[0]}. {expected}")
    sanctions.order(config, "close_reports", numbers=numbers)
    print(json.dumps({"closed": numbers}) if as_json else f"Closed: {', '.join(map(str, numbers))}")
    return 0

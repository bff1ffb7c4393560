"""Whether a scrapbook gives each reader all that they may read, and no more: on its pages and in its file."""

import re
from collections import Counter
from html import unescape

from engine.scrapbook.entries import Moment
from engine.scrapbook.standings import summed
from server.rooms import album
from tests.chaos.leaks import Leak
from tests.chaos.ledger import Lost, StillKept, is_open
from tests.inprocess import finish
from tui.languages.words import Words
from tui.pages.scrapbook import drawing

_ALL = 10**6
_PAGES = ("history", "moment", "told", "result", "standings", "own", "review", "share", "turn")


def _readable(account, room, seats, *, own=True):
    """Moments and results, by number. No seats is whoever runs the server. A file holds nobody's `own`."""
    sees_all = not seats or room.local or room.memory.scrapbook.open_to_newcomers
    moments, results = {}, {}
    for number, entry in account.entries.items():
        if not sees_all and account.witnesses[number].isdisjoint(seats):
            continue
        if not isinstance(entry, Moment):
            results[number] = entry
        elif not is_open(room, entry) or (own and entry.subject in seats):
            moments[number] = entry
    return moments, results


def _compare(what, shown, allowed, owed):
    """These last two differ, since the ledger may note an entry only after a newcomer has come."""
    if extra := Counter(shown) - Counter(allowed):
        raise Leak(f"{what} shows {list(extra)}")
    if missing := Counter(owed) - Counter(shown):
        raise Lost(f"{what} lacks {list(missing)}")


def _owed(entries, room, seats):
    """Those from after they came."""
    if not seats or room.local or room.memory.scrapbook.open_to_newcomers:
        return entries
    came = min(int(seat.removeprefix("s")) for seat in seats)
    return {number: entry for number, entry in entries.items() if entry.seats_made >= came}


def _tally(results):
    """As the standings count them."""
    counts = Counter()
    for result in results:
        counts.update(["results", *(f"win of {seat}" for seat in result.winners)] * result.complete)
        counts.update({f"{one.reader} guessed {one.subject}": one.asked for one in result.readings})
    return +counts


def _tally_shown(months):
    totals = summed(months.values())
    counts = Counter({f"win of {seat}": wins for seat, wins in totals.wins.items()}, results=totals.results)
    counts.update({f"{reader} guessed {subject}": asked for (reader, subject), asked in totals.asked.items()})
    return +counts


def check_the_scrapbook(connection, ledger):
    """Just after an audit. Gives the names of the parts that had something in them."""
    client, book = connection.link.client, connection.link.scrapbook
    if client.stage != "room":
        return []
    room, seats = client.live.room, client.seats
    account, checked = ledger.of(room), []
    if seats:
        moments, results = _readable(account, room, seats)
        finish(book.sum_up(""))
        _compare(
            "the list of moments",
            [one.number for one in book.moments(0, _ALL)],
            [*moments],
            [*_owed(moments, room, seats)],
        )
        _compare("what was kept about them", {one.number for one in book.untold()}, [*moments], ())
        _compare(
            "the list of results", [*dict(book.results(0, _ALL))], [*results], [*_owed(results, room, seats)]
        )
        _compare(
            "the standings",
            _tally_shown(book.months("")),
            _tally(results.values()),
            _tally(_owed(results, room, seats).values()),
        )
        checked += [*["moments"] * bool(moments), *["standings"] * bool(results)]
        if any(fit and fit.source in account.taken_back for _, fit in book.turns()):
            raise StillKept("the recap offers to share a moment that was taken back")
    if connection.page.id.startswith("review:") and (review := book.review(book.reviewing()[0])):
        _check_the_review(review, account, room, seats)
        checked.append("review")
    if connection.page.id.startswith(_PAGES):
        _check_the_page_is_fresh(connection)
    return checked


def _check_the_review(review, account, room, seats):
    moments, results = _readable(account, room, seats, own=False)
    sources = [one.source for one in moments.values()]
    _compare("the year in review", [one.source for one in review.best], sources, ())
    _compare("the year in review", _tally_shown(review.months), _tally(results.values()), ())
    if review.moments > len(moments) or any(one not in moments.values() for one in review.best):
        raise Leak("the year in review holds what the scrapbook doesn't")


def _check_the_page_is_fresh(connection):
    """So that what holds of the link holds of the screen."""
    shown, flow = connection.page, connection.flow
    flow.rebuild()
    fresh = flow.page()
    for part in (
        lambda page: list(page.figures),
        lambda page: [(one.id, one.detail) for one in page.choices],
    ):
        if part(shown) != part(fresh):
            raise StillKept(f"{shown.id} still shows {part(shown)}")


def check_the_file(html, words, account, room, seats=()):
    moments, _ = _readable(account, room, seats, own=False)

    def worded(entries):
        return [(drawing.title(words, one), drawing.what_happened(words, one)) for one in entries.values()]

    cards = re.findall(r"<article>\n<small>.*\n<h3>(.*)</h3>\n(?:<p><b>.*\n)*<p>(.*)</p>", html)
    shown = [tuple(map(unescape, card)) for card in cards]
    _compare("the exported file", shown, worded(moments), worded(_owed(moments, room, seats)))
    if any(code in html for code in (room.code, *room.former_codes)):
        raise Leak("the exported file holds the room's code")


def check_the_operators_file(store, ledger, room):
    words = Words(room.language, names={member.id: member.name for member in room.members})
    check_the_file(album.album(store, room), words, ledger.of(room), room)

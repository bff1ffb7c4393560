"""The link's parts, each noting what its requests did."""

from contextlib import nullcontext
from inspect import iscoroutinefunction

from engine.room import moderation
from tests.chaos import reading
from tests.chaos.ledger import is_by_or_about


class Counted:
    """Counts the requests that were granted, which tells what the evenings really reach."""

    def __init__(self, requests, client, evening):
        self._requests, self._client, self._evening = requests, client, evening

    def __getattr__(self, name):
        found = getattr(self._requests, name)
        if not iscoroutinefunction(found):
            return found

        async def counted(*arguments, **options):
            watch = getattr(type(self), f"_watch_{name}", None) if self._client.live else None
            with watch(self, self._client.live.room, *arguments, **options) if watch else nullcontext():
                answer = await found(*arguments, **options)
            self._evening.seen["done", self._name_of(name, *arguments, **options)] += 1
            return answer

        return counted

    def _name_of(self, name, *_, **__):
        return name


class WatchedDaily(Counted):
    def _name_of(self, name, *arguments):
        return f"daily {arguments[1].kind if name == 'play' else name}"


class WatchedModeration(Counted):
    def _watch_remove_writings(self, room, seat):
        authors = moderation.authors_with(room, seat)
        return self._evening.ledger.taking_back(room, lambda _, entry: is_by_or_about(entry, authors))


class WatchedScrapbook(Counted):
    def _name_of(self, name, *arguments, never=True, **_):
        if name == "keep":
            return f"keep from {arguments[0].partition(':')[0]}"
        return name if never else "allow keeping"

    def _watch_keep(self, _, source):
        return self._evening.ledger.keeping(self._client, source)

    def _watch_remove_moment(self, room, number):
        return self._evening.ledger.taking_back(room, lambda one, _: one == number)

    _watch_remove_result = _watch_remove_moment

    def _watch_set_never_kept(self, room, seat, *, never):
        if never:
            return self._evening.ledger.never_keeping(room, seat)
        self._evening.ledger.allow_keeping(room, seat)
        return nullcontext()

    async def album(self, words, zone):
        html, evening = await self._requests.album(words, zone), self._evening
        if evening.at_rest:
            evening.ledger.audit(evening.hub)
            room = self._client.live.room
            reading.check_the_file(html, words, evening.ledger.of(room), room, self._client.seats)
            evening.seen["done", "export"] += 1
        return html

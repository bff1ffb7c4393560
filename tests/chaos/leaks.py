"""Whether what a connection shows holds a secret that is not its own."""

from contextlib import contextmanager
from dataclasses import replace
from difflib import ndiff

from server.rooms import codes
from tests.engine.hidden import SECRETS


class Leak(AssertionError):
    pass


class WatchedLink:
    """A session that notes for whom the curtain was lifted, so that the hub's word isn't taken for it."""

    def __init__(self, session):
        self._session, self._lifted = session, None

    def __getattr__(self, name):
        return getattr(self._session, name)

    async def lift_curtain(self):
        seat = self._session.update().curtain
        await self._session.lift_curtain()
        self._lifted = seat, self._secret_prompts(seat)

    def _secret_prompts(self, seat):
        room = self.client.live.room
        match = None if room.stopped else room.playing
        prompts = match.game.prompts(match.state, seat) if match and seat in match.state.ring.present else ()
        return [prompt.id for prompt in prompts if prompt.secret]

    def uncovered(self):
        """On a shared device, the seat whose curtain is up."""
        seats, (seat, prompts) = self.client.seats, self._lifted or (None, None)
        return seat if len(seats) > 1 and seat in seats and self._secret_prompts(seat) == prompts else None

    def entitled(self):
        """The seat whose secrets it may show."""
        seats = self.client.seats
        return seats[0] if len(seats) == 1 else self.uncovered()


@contextmanager
def _pretending(connection, state):
    live = connection.link.client.live
    room, views = live.room, live._views
    live.room, live._views = replace(room, match=replace(room.match, state=state)), None
    connection.flow.stale()
    try:
        yield
    finally:
        live.room, live._views = room, views
        connection.flow.stale()


def check_the_game(connection, chance):
    """With another's secret changed behind its back, it must draw the very same. Gives the secret's name."""
    client = connection.link.client
    match = client.live.room.playing if client.stage == "room" else None
    secrets = [secret for secret in SECRETS[match.name] if secret.read(match.state)] if match else []
    # The seed and the piles are always secret, and seldom worth the time.
    if len(secrets) <= 2 and (not secrets or chance.random() < 0.8):
        return None
    secret = chance.choices(secrets, [1 if one.name in ("seed", "pile order") else 20 for one in secrets])[0]
    changed = secret.change(match.state, chance)
    if changed is None or connection.link.entitled() in changed[1]:
        return None
    with _pretending(connection, match.state):
        truly = connection.redraw()
    with _pretending(connection, changed[0]):
        otherwise = connection.redraw()
    if truly != otherwise:
        changes = [
            line for line in ndiff(list(map(str, truly)), list(map(str, otherwise))) if line[0] in "+-"
        ]
        raise Leak(f"the {secret.name} shows on {connection.page.id}: {changes}")
    return secret.name


def check_the_scrollback(connection):
    """A shared terminal in plain mode is wiped before the others look again."""
    link = connection.link
    if len(link.client.seats) > 1:
        for seat, text in getattr(connection, "scrollback", ()):
            if seat not in (None, link.uncovered()):
                raise Leak(f"still on the terminal after the curtain fell: {text}")


def check_the_drafts(connection, shown, drafts):
    """What was half-typed behind the curtain is not left for the next person."""
    link = connection.link
    for word, seat in drafts.items():
        if word in shown and len(link.client.seats) > 1 and link.uncovered() != seat:
            raise Leak(f"a half-typed secret shows on {connection.page.id}")


def check_the_codes(connection, shown, rejoin_codes, typed):
    """A rejoin code that works is shown only at its seat, and a hidden room code on no shared screen."""
    client = connection.link.client
    if client.stage != "room":
        return
    room = client.live.room
    if client.is_screen and room.code_hidden_by and room.code in shown:
        raise Leak(f"the hidden code shows on {connection.page.id}")
    others = [member.rejoin for member in room.members if member.id not in client.seats]
    for code in rejoin_codes:
        if code in shown and code not in typed and codes.hashed(code) in others:
            raise Leak(f"another seat's rejoin code shows on {connection.page.id}")

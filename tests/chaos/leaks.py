"""Whether what a connection shows holds a secret that is not its own."""

from contextlib import contextmanager
from dataclasses import replace
from difflib import ndiff

from engine.daily.playing import answers_open_to
from engine.daily.state import CHARACTERS
from engine.scrapbook import live
from server.rooms import codes
from tests.engine.hidden import SECRETS


class Leak(AssertionError):
    pass


@contextmanager
def _pretending(connection, pretended):
    shown = connection.link.client.live
    room, views = shown.room, shown._views
    shown.room, shown._views = pretended, None
    connection.flow.stale()
    try:
        yield
    finally:
        shown.room, shown._views = room, views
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
    room = client.live.room
    otherwise = replace(room, match=replace(room.match, state=changed[0]))
    if live.moments(room) != live.moments(otherwise):
        raise Leak(f"the {secret.name} is in a moment that could be kept")
    return _compare(connection, otherwise, secret.name)


def check_the_room(connection, chance):
    """The same for another's daily answer, and for who left a card out."""
    client = connection.link.client
    if client.stage != "room" or not connection.flow.dialogs:
        return None
    room = client.live.room
    memory, daily = room.memory, room.memory.daily
    # On a shared device, only a page behind the curtain is anybody's own, or the ticks shared from it.
    private = len(client.seats) == 1 or connection.page.turn.secret or connection.page.id == "daily:share"
    own = client.seats if private else ()
    changes = [
        ("daily answer", replace(memory, daily=daily.with_card(_with_another_reply(card, seat))))
        for card in daily.open_cards
        for seat in card.replies
        if seat not in own
        and not any(guess.reader in own and guess.subject == seat for guess in card.guesses)
    ]
    if any(veto.by and veto.by not in client.seats for veto in memory.vetoes):
        nameless = (veto if veto.by in client.seats else replace(veto, by="") for veto in memory.vetoes)
        changes.append(("veto's author", replace(memory, vetoes=tuple(nameless))))
    if not changes:
        return None
    name, changed = chance.choice(changes)
    return _compare(connection, replace(room, memory=changed), name)


def _with_another_reply(card, seat):
    """Profiler's ratings are the clue, so there it is the target that changes."""
    reply = replace(card.replies[seat], line="another line")
    if reply.target:
        reply = replace(reply, target=reply.target % CHARACTERS + 1)
    else:
        others = [(value,) for value in answers_open_to(card, seat) if (value,) != reply.values]
        reply = replace(reply, values=others[0] if others else reply.values)
    return replace(card, replies={**card.replies, seat: reply})


def _compare(connection, changed_room, name):
    with _pretending(connection, connection.link.client.live.room):
        truly = connection.redraw()
    with _pretending(connection, changed_room):
        otherwise = connection.redraw()
    if truly != otherwise:
        changes = [
            line for line in ndiff(list(map(str, truly)), list(map(str, otherwise))) if line[0] in "+-"
        ]
        raise Leak(f"the {name} shows on {connection.page.id}: {changes}")
    return name


def check_the_scrollback(connection):
    """A shared terminal in plain mode is wiped before the others look again."""
    link = connection.link
    if len(link.client.seats) > 1:
        for seat, text in getattr(connection, "scrollback", ()):
            if seat not in (None, link.uncovered()):
                raise Leak(f"still on the terminal after the curtain fell: {text}")


def check_the_drafts(connection, shown, drafts):
    """What was half-typed behind the curtain is not left for the next person, nor loaded elsewhere."""
    link, kept = connection.link, connection.flow.drafts
    for key, values in (*kept.moves.items(), *kept.cards.items()):
        if values and key.partition(":")[0] not in link.client.seats:
            raise Leak(f"another seat's draft is loaded: {key}")
    for word, seat in drafts.items():
        if word in shown and len(link.client.seats) > 1 and link.uncovered() != seat:
            raise Leak(f"a half-typed secret shows on {connection.page.id}")


def check_the_codes(connection, shown, rejoin_codes, typed):
    """A rejoin code that works is shown only at its seat, and a hidden room code on no shared screen."""
    client = connection.link.client
    if client.stage != "room":
        return
    room = client.live.room
    if (
        client.is_screen
        and room.code_hidden_by
        and room.code in shown.removeprefix(connection.written_earlier)
    ):
        raise Leak(f"the hidden code shows on {connection.page.id}")
    others = [member.rejoin for member in room.members if member.id not in client.seats]
    for code in rejoin_codes:
        if code in shown and code not in typed and codes.hashed(code) in others:
            raise Leak(f"another seat's rejoin code shows on {connection.page.id}")

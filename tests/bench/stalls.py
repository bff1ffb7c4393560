"""How long the heaviest requests hold the event loop: python -m tests.bench.stalls

Each figure is the most processor time that the loop's thread spent between two of its turns.
"""

import asyncio
import gc
import tempfile
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from decks.library import load_library
from engine.actions import Refusal
from engine.cards import Deck
from engine.room.commands import Command, Verb
from engine.room.webhook import Webhook
from engine.scrapbook.entries import MAX_MOMENTS, MAX_RESULTS
from server.base import runtime
from server.posts.sending import send
from server.rooms import posts
from server.sessions.posts import start_posting
from tests.inprocess import Parlour
from tests.server.posts.services import Services
from tests.server.scrapbook.book import fill
from tui.pages.root import new_flow
from tui.screen.medium import SCREEN

ROOMS, OWN_ROOMS, CARDS, LINES = 2000, 200, 20_000, 500


async def measure(name, parlour, work):
    async def run():
        await work()
        await parlour.hub.settled()

    # Collections have their own figure, in the crowds' sections.
    gc.collect()
    gc.disable()
    task, longest = asyncio.create_task(run()), 0
    while not task.done():
        began = time.thread_time()
        await asyncio.sleep(0.001)
        longest = max(longest, time.thread_time() - began)
    await task
    print(f"{name:50}{longest * 1000:4.0f} ms")


def huge_deck(decks):
    models = [card for deck in decks for card in deck.cards if not card.player]
    cards = (
        replace(card, id=f"huge{n}", text={language: f"{text} {n}" for language, text in card.text.items()})
        for n in range(CARDS)
        for card in [models[n % len(models)]]
    )
    return Deck("huge", {"en": "Huge"}, tuple(cards), builtin=False)


async def newcomer(parlour, name, code=""):
    link = parlour.session(name, code, address=name)
    await link.begin()
    await link.give_name(name)
    return link


async def table_of_twenty(parlour):
    """Gives its host."""
    host = await newcomer(parlour, "Ana")
    await host.new_room("en")
    for n in range(19):
        await newcomer(parlour, f"Friend {n}", host.client.live.room.code)
    return host


async def many_rooms_and_cards(folder):
    decks = load_library(None).decks
    parlour = Parlour(folder, decks=(*decks, huge_deck(decks)), threaded=True, max_rooms=2 * ROOMS)
    host = parlour.session("key")
    await host.begin()
    await host.give_name("Ana")
    await host.new_room("en")
    room = host.client.live.room
    crowded = await table_of_twenty(parlour)
    with parlour.store.writing():
        for n in range(ROOMS):
            one = room if n < OWN_ROOMS else crowded.client.live.room
            parlour.store.save(replace(one, code=f"R{n}", opener=""), None)
    host.close()
    host = parlour.session("key")
    # Accents make a search slower.
    flow = new_flow(host, SCREEN, {"language": "fr"})

    async def choose(*choice_ids):
        for choice_id in choice_ids:
            flow.stale()
            assert await flow.attempt(flow.page().find(choice_id).act), flow.message
            flow.page()
            await asyncio.sleep(0.01)

    async def arrive():
        await host.begin()
        flow.page()

    async def search():
        await flow.attempt(partial(flow.page().entry.submit, "jamais"))
        flow.page()

    async def mistype():
        with suppress(Refusal):
            await host.join("BCDFGH")

    async def sweep(days):
        parlour.clock.time += days * 86_400
        parlour.hub.expiry.sweep()

    await measure(f"Home, for a key that {OWN_ROOMS} rooms know", parlour, arrive)
    await measure(f"A wrong code, among {ROOMS:,} rooms", parlour, mistype)
    await measure("Their hourly sweep", parlour, partial(sweep, 0))
    await host.join(room.code)
    for command in (Command(Verb.TOGGLE_DECK, name="huge"), Command(Verb.ADD_BOT)):
        await host.send(command)
    lines = "\n".join(f"Hums tune number {n}" for n in range(LINES))
    await measure(
        f"A paste of {LINES} lines", parlour, partial(host.read_cards, "phrases", lines, adjective=False)
    )
    await measure(f"Browsing a deck of {CARDS:,} cards", parlour, partial(choose, "cards", "search"))
    await measure("Searching it", parlour, search)
    await measure("Starting a game with it", parlour, partial(host.send, Command(Verb.START)))
    await measure(f"Expiring {ROOMS:,} rooms", parlour, partial(sweep, 400))


async def full_scrapbook(folder):
    parlour = Parlour(folder, threaded=True, max_requests_per_minute=10**6)

    async def choose(link, *choice_ids):
        flow = new_flow(link, SCREEN, {})
        for choice_id in choice_ids:
            assert await flow.attempt(flow.page().find(choice_id).act), flow.message
            flow.page()
            await asyncio.sleep(0.01)

    host = await table_of_twenty(parlour)
    code = host.client.live.room.code
    seats = tuple(member.id for member in host.client.live.room.members)
    fill(parlour.store, code, seats, MAX_RESULTS, MAX_MOMENTS, parlour.clock.date())
    for name, path in {
        "Standings of a full scrapbook, for twenty": ("standings", "period:ever"),
        "Your own page of it": ("own_page", "turns"),
        "Its games": ("games",),
        "Its year in review": ("years", "year:2026"),
    }.items():
        await measure(name, parlour, partial(choose, host, "scrapbook", *path))
    await host.scrapbook.show_review(None)
    await measure(
        "Opening it as a newcomer",
        parlour,
        partial(choose, await newcomer(parlour, "Eve", code), "scrapbook", "moments"),
    )


async def backlog_of_posts(folder, rooms=2000):
    chat = await Services().start()
    parlour = Parlour(folder, threaded=True, webhook_hosts=(chat.origin,))
    host = parlour.session("key")
    await host.begin()
    await host.give_name("Ana")
    await host.new_room("en")
    model = posts.with_webhook(host.client.live.room, Webhook(chat.address("slack"), "slack", "en"))
    with parlour.store.writing():
        for room in (replace(model, code=f"R{n}", opener="") for n in range(rooms)):
            parlour.store.save(room, None)
            for write in posts.rows(parlour.hub.rooms.services, room, ["Today's card"]):
                write()

    async def drain():
        start_posting(parlour.hub, send)
        for _ in range(rooms // 50):
            await parlour.hub.settled()
            parlour.clock.advance(1)

    await measure(f"Sending a backlog of {rooms:,} posts", parlour, drain)
    assert len(chat.posts) == rooms
    await chat.stop()


if __name__ == "__main__":
    for case in (many_rooms_and_cards, full_scrapbook, backlog_of_posts):
        with tempfile.TemporaryDirectory() as temporary:
            runtime.run(case(Path(temporary)))

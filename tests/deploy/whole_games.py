"""Both games, to their ends, between a browser and a stock `ssh`, on a server with the test deck."""

from tests.browser.phone import Phone
from tests.browser.test_whole_games import (
    deal_and_rate,
    debrief,
    give,
    goes_first,
    question,
    strike,
    use_only_the_test_deck,
)
from tests.e2e.people import AtScreen, InPlain


def play_both_games(server, chromium):
    ana = Phone(chromium, server.url, "Ana").opens_room()
    ben = AtScreen(server.ssh(ana.code), "Ben").gives_name()
    ana.reads("Ben", "body")
    cy = InPlain(server.ssh(ana.code, TERM="dumb"), "Cy").gives_name()
    ana.reads("Cy", "body")
    dee = AtScreen(server.ssh(ana.code), "Dee").gives_name()
    ana.reads("Dee", "body")
    ana.tap("more_settings")
    use_only_the_test_deck(ana)
    _play_profiler(ana, ben, cy, dee)
    ana.tap("lobby")
    _play_caractere(ana, ben, cy, dee)
    assert not ana.faults


def _play_profiler(*people):
    """The first round is won, and the other two are lost at once."""
    host = people[0]
    host.set("rounds", "3")
    goes_first(host)
    host.tap("start")
    for number, profiler in enumerate(people[:3], 1):
        target = deal_and_rate(people, profiler, number)
        guessers = [person for person in reversed(people) if person is not profiler]
        for place in [place for place in range(1, 7) if place != target] if number == 1 else [target]:
            strike(guessers, place)
        debrief(people, "won" if number == 1 else "lost")
    for person in people:
        person.sees("over.score", score=5, best=15)


def _play_caractere(*people):
    """Right guesses bring the last of them to the Last Test by their own turn."""
    *partners, last = people
    host = people[0]
    host.set("game", "caractere")
    host.tap("more_settings")
    host.set("board", "short")
    goes_first(host)
    host.tap("start")
    for questioned, answer in zip(partners, ("2", "calm", "1"), strict=True):
        question(people, questioned, answer)
    for partner in partners:
        partner.sees("caractere.last.answer", who=last.name)
        give(partner, "1")
    for partner in partners:
        last.answers("1", "caractere.last.guess", who=partner.name)
    for person in people:
        person.sees("caractere.over.by_last_test")

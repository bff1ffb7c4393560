"""The scrapbook driven through links."""

from dataclasses import replace
from random import Random

from engine.actions import Answer
from engine.awards import Award, Claim
from engine.cards import ANY_LANGUAGE
from engine.game import Reading
from engine.room.commands import Verb
from engine.scrapbook.entries import Moment, Result, Said
from server.store.scrapbook import MOMENTS, RESULTS
from tests.inprocess import Blocking
from tests.server.sessions.evening import do, like_minded, room, start, step

DAY = 86_400


def book(link):
    return Blocking(link.scrapbook)


def kept(link):
    return [one.moment for one in book(link).moments(0, 100)]


def at_random(seed):
    chance = Random(seed)

    def choose(prompt):
        if prompt.kind not in ("answer", "guess", "sheet") or prompt.text_limit:
            return like_minded(prompt)
        return Answer(prompt.id, tuple(chance.choice(prompt.choices) for _ in prompt.parts))

    return choose


def to_a_reveal(parlour, links, choose=like_minded):
    """The next one. Gives its source."""
    last = book(links[0]).on_show()
    while book(links[0]).on_show() in ("", last):
        step(parlour, links, choose)
    return book(links[0]).on_show()


def one_kept(parlour, links, game="caractere"):
    """A game ended early, whose first moment, Ana's, the second player has kept."""
    source = to_a_reveal(parlour, start(links, game))
    book(links[1]).keep(source)
    do(links[0], Verb.END)
    assert room(links[0]).stage == "over"
    return source


def fill(store, code, seats, games, moments, last_date):
    """Rows as if a game had been played every day, and the first player had won every other one."""
    chance = Random(1)
    with store.writing():
        for at in range(games):
            pairs = [(one, other) for one in seats for other in seats if one != other]
            result = Result(
                "caractere",
                seats,
                happened=last_date - (games - 1 - at) * DAY,
                seats_made=len(seats),
                winners=(seats[at % 2 and chance.randrange(1, len(seats))],),
                squares={seat: 20 - 3 * place for place, seat in enumerate(seats)},
                awards=(Award("streak", (Claim("streak", seats[:1], 4, {"count": 4}),)),),
                readings=tuple(
                    Reading(*pair, chance.randint(0, 1 + seats.index(pair[0]) % 4), 4) for pair in pairs
                ),
            )
            RESULTS.put(store, code, at + 1, result)
        moment = Moment("", "caractere", seats[0], {}, last_date, len(seats), Said(player=seats[1]))
        for at in range(moments):
            text = {ANY_LANGUAGE: f"Who still owes everyone {at} euros?"}
            one = replace(moment, source=f"game:0:{at}", text=text, hits=seats[1:2], knew=1, guessed=3)
            MOMENTS.put(store, code, games + at + 1, one)

"""Two servers play the same moves with different secrets, and the other terminals are compared."""

import re
from itertools import count

import pytest

from tests.e2e import twin
from tests.e2e.deck import CHARACTER, write_deck
from tests.e2e.people import (
    InPlain,
    choose_short_caractere,
    gather,
    join,
    start_with_first_turn,
    use_only_the_test_deck,
)
from tests.e2e.scripts import challenge, question
from tests.e2e.wording import pattern
from tests.processes import Terminal, until

CLOCK = re.compile(r"\d+:\d\d")
# The listener's own terminal puts this wherever the output has got to.
ECHO = r"say mark\d+\n"


def picture(person):
    """Every cell with its colours, but the clock's. In plain mode, every byte since the last line typed."""
    if isinstance(person, InPlain):
        return re.sub(f"{ECHO}|{pattern('plain.seconds', count=re.compile('[0-9]+'))}", "", person.text)
    screen, cells = person.terminal.screen, []
    for y in range(screen.lines):
        row = [screen.buffer[y][x] for x in range(screen.columns)]
        if clock := CLOCK.search("".join(cell.data or " " for cell in row)):
            row[clock.start() : clock.end()] = []
        # A blank cell keeps whichever ink was last in use, which depends on how frames were coalesced.
        cells.append([(cell.bg, cell.reverse) if cell.data == " " else cell for cell in row])
    return cells


class Twins:
    """`self[name]` is that person in each of the two games. Sam watches, and Pia listens in plain mode."""

    def __init__(self, servers, names, prepare=lambda host: None):
        self.games = []
        self._marks = count(100)
        for server in servers:
            people = gather(server, *names)
            host = people[0]
            use_only_the_test_deck(host)
            prepare(host)
            start_with_first_turn(host)
            host.stops_seeing("lobby.title")
            people += join(server, host.code, "Sam", to_see="table.watching")
            pia = InPlain(Terminal([*server.ssh_command(), host.code]), "Pia").gives_name()
            pia.sees("table.watching")
            self.games.append({person.name: person for person in (*people, pia)})
        self.listen_afresh()

    def __getitem__(self, name):
        return [game[name] for game in self.games]

    def listen_afresh(self):
        """After beats or moves made at once, which a busy machine may tell together in one game only."""
        for pia in self["Pia"]:
            pia.say("where were we?")
            pia.enter("look")
            pia.sees("table.watching")

    def look_alike(self, *names):
        """For these players and both spectators."""
        names = (*names, "Sam", "Pia")
        # Two lines of chat: whatever was drawn with or before the first has arrived whole by the second.
        for mark in (f"mark{next(self._marks)}" for _ in range(2)):
            for game in self.games:
                game["Pia"].terminal.type(f"say {mark}\r")
                game["Pia"].sees("plain.says", text=mark)
                for name in names:
                    game[name].reads(mark)
        for one, other in map(self.__getitem__, names):
            until(
                lambda one=one, other=other: picture(one) == picture(other),
                lambda one=one, other=other: f"{one.name} can tell\n{one.text}\nfrom\n{other.text}",
                Terminal.pump,
            )


@pytest.fixture
def servers(serve, tmp_path):
    return [
        serve(
            write_deck(tmp_path / f"data{target}"), seed=target, launcher=twin.NAME, max_chat_per_minute=999
        )
        for target in (2, 5)
    ]


@pytest.mark.slow
def test_guessers_and_spectators_see_the_same_whatever_the_target_until_the_first_verdict(servers):
    twins = Twins(servers, ("Ana", "Ben", "Cy"))
    for person in (*twins["Ana"], *twins["Ben"], *twins["Cy"]):
        person.answers("", "profiler.deal.ask")
    targets = [ana.sees("profiler.rate.ask", card=CHARACTER)[1] for ana in twins["Ana"]]
    assert targets[0] != targets[1]
    twins.listen_afresh()
    twins.look_alike("Ben", "Cy")

    for ana, tried in zip(twins["Ana"], ("-5", "1"), strict=True):
        ana.enter(tried)
        ana.back()
        ana.enter("3")
        ana.press("4")
        ana.sees("profiler.rate.lock")
    twins.look_alike("Ben", "Cy")

    for ana, target in zip(twins["Ana"], targets, strict=True):
        ana.enter()
        ana.sees("profiler.vote.silent")
        ana.press("e")
        ana.enter(f"It is number {target}")
        ana.sees("profiler.vote.silent_explained")
    twins.look_alike("Ben", "Cy")

    # The target in one game, and a good choice in the other.
    for ben in twins["Ben"]:
        ben.press("2")
        ben.stops_seeing("profiler.vote.how")
    twins.look_alike("Ben", "Cy")

    for cy in twins["Cy"]:
        cy.press("2")
    struck = [pia.sees("profiler.verdict.struck", card=CHARACTER)[1] for pia in twins["Pia"]]
    assert struck == [targets[0], targets[0]]
    twins.listen_afresh()
    twins.look_alike("Ben", "Cy")


def test_answers_guesses_ballots_and_half_typed_text_show_on_no_other_terminal(servers):
    twins = Twins(servers, ("Ana", "Ben", "Cy", "Dee"), choose_short_caractere)
    for ana, ben, cy, dee, *_ in map(dict.values, twins.games):
        # The reveal lists guesses as they came, so each must be in before the next is typed.
        question(ana, "1", {ben: "1"})
        ben.sees("caractere.ask.guessed")
        cy.answers("2", "caractere.ask.guess")
        cy.sees("caractere.ask.guessed")
        dee.answers("1", "caractere.ask.guess")
        challenge(cy, ana)
        for voter in (ben, dee):
            voter.sees("caractere.ballot.ballot")
    twins.listen_afresh()

    for ben, ballot in zip(twins["Ben"], "12", strict=True):
        ben.enter(ballot)
        ben.sees("caractere.ballot.wait")
    twins.look_alike("Ana", "Cy", "Dee")

    # A tie in one game and two against in the other. Cy wins both, and the count is never shown.
    for dee in twins["Dee"]:
        dee.enter("2")
        dee.sees("caractere.ask.guess", who="Ben")
    twins.listen_afresh()
    twins.look_alike("Ana", "Cy", "Dee")

    for game, words in zip(twins.games, (("calm", "shy"), ("thunderous", "flamboyant")), strict=True):
        for name, word in zip(("Ben", "Cy"), words, strict=True):
            game[name].press(word)
            game[name].reads(word)
    twins.look_alike("Ana", "Dee")

    for ben in twins["Ben"]:
        ben.enter()
        ben.sees("caractere.ask.answered")
    twins.look_alike("Ana", "Dee")

    for cy, draft in zip(twins["Cy"], ("no idea", "I am sure of this one"), strict=True):
        cy.enter()
        cy.sees("caractere.ask.guessed")
        cy.press("t", draft)
        cy.reads(draft)
    twins.look_alike("Ana", "Dee")

    for game, answer in zip(twins.games, ("calm", "thunderous"), strict=True):
        game["Ana"].enter("odd")
        game["Dee"].enter("odd")
        game["Sam"].sees("caractere.synonyms.judging", answer=answer)


@pytest.mark.slow
def test_a_chosen_answer_or_guess_shows_on_no_other_terminal(servers):
    twins = Twins(servers, ("Ana", "Ben", "Cy", "Dee"), choose_short_caractere)
    for ana, answer in zip(twins["Ana"], "12", strict=True):
        ana.answers(answer, "caractere.ask.answer")
        ana.sees("caractere.ask.answered")
    twins.look_alike("Ben", "Cy", "Dee")

    # Right in one game, and wrong in the other.
    for ben, guess, drink in zip(twins["Ben"], "13", ("Oolong", "Cocoa"), strict=True):
        ben.enter(guess)
        ben.sees("caractere.ask.guessed", answer=drink)
    twins.look_alike("Cy", "Dee")

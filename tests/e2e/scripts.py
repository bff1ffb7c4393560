"""Whole games with the test deck, for people at terminals of their own. The first of them goes first."""

import re

from tests.e2e.deck import CHARACTER, character

EXPLANATION = "He kneads in rhythm"


def rate(profiler):
    """The target's number in the deck."""
    target = profiler.sees("profiler.rate.ask", card=CHARACTER)[1]
    profiler.enter("3")
    profiler.enter("-2")
    return target


def places(person):
    """Where each character lies on the table, from the who's who."""
    person.press("i")
    person.sees("who_is_who")
    found = {
        person.sees("profiler.character", number=place, card=CHARACTER, about="")[1]: place
        for place in "123456"
    }
    person.back()
    return found


def strike(guessers, number):
    for guesser in guessers:
        guesser.sees("profiler.vote.how")
        guesser.press(number)
        if guesser is guessers[0]:
            # From here on, this screen can't be mistaken for the next vote's.
            guesser.stops_seeing("profiler.vote.how")


def play_profiler(people):
    """Five rounds, of which the second is lost after two right: 22 points."""
    for number in range(5):
        profiler = people[number % len(people)]
        guessers = [one for one in people if one is not profiler]
        for person in people:
            person.sees("profiler.title", number=number + 1)
            person.answers("", "profiler.deal.ask")
        target = rate(profiler)
        profiler.sees("profiler.vote.silent")
        place = places(profiler)[target]
        if number == 0:
            profiler.press("e")
            profiler.answers(EXPLANATION, "profiler.explain")
            profiler.reads(EXPLANATION)
        others = [one for one in "123456" if one != place]
        *first, last = [*others[:2], place] if number == 1 else others
        for one in first:
            strike(guessers, one)
        if number == 0:
            assert not any(b"kneads" in guesser.terminal.raw for guesser in guessers)
        strike(guessers, last)
        for person in people:
            fate = "lost" if number == 1 else "won"
            person.sees(f"profiler.debrief.{fate}", card=character(target, person.language))
            person.reads(person.t("profiler.debrief.kept", count=2) if number == 1 else "+5")
            if number == 0:
                person.reads(EXPLANATION)
            person.enter()
    for person in people:
        person.sees("over.score", score=22, best=25)


def question(questioned, answer, guesses):
    questioned.answers(answer, "caractere.ask.answer")
    for detector, guess in guesses.items():
        detector.answers(guess, "caractere.ask.guess", who=questioned.name)


def challenge(challenger, defender):
    challenger.sees("key.challenge")
    challenger.press("c")
    defender.answers("f", "caractere.debate.defend", who=challenger.name)
    challenger.answers("f", "caractere.debate.argue", whom=defender.name)


def last_test(candidate, guesses):
    """Every partner answers 1."""
    for partner in guesses:
        partner.answers("1", "caractere.last.answer", who=candidate.name)
    for partner, guess in guesses.items():
        candidate.answers(guess, "caractere.last.guess", who=partner.name, needs=2)


def play_caractere(ana, ben, cy, dee):
    """On the short board. Each comment gives the four squares afterwards."""
    ana.sees("caractere.decline.jok")
    ana.press("d")
    ana.sees("caractere.decline.jok_sure")
    ana.press("y")
    ana.sees("caractere.jok", who=ana.name)
    ana.sees("caractere.ask.answer")
    question(ana, "1", {ben: "1", cy: "2", dee: "1"})
    challenge(cy, ana)
    for voter in (ben, dee):
        voter.answers("1", "caractere.ballot.ballot", whom=ana.name)
    # 2, 3, 0, 3

    question(ben, "calm", {cy: "serene", dee: "Câlm", ana: "loud"})
    ben.sees("caractere.synonyms.judge", answer="calm")
    ben.press(ben.finds(r"(\d)\W+serene")[1])
    ben.enter()
    for detector in (cy, dee, ana):
        detector.answers("", "caractere.synonyms.overrule")
    ana.asks_for_time()
    ana.answers("", "caractere.challenge.ask", who=ben.name)
    # 2, 3, 3, 6

    question(cy, "tidy", dict.fromkeys((dee, ana, ben), "tidy"))
    # 5, 6, 3, 9

    last_test(dee, {ana: "1", ben: "2", cy: "3"})
    dee.sees("caractere.last.contest")
    dee.sees("caractere.last.tally", needs=2, has=1)
    dee.enter(dee.finds(rf"(\d)\W+{re.escape(dee.t('caractere.last.give_up'))}")[1])
    # 5, 6, 3, 6, and Ana's square takes her back to the adjectives

    question(ana, "brave", dict.fromkeys((ben, cy, dee), "brave"))
    # 3, 9, 6, 9

    last_test(ben, {cy: "1", dee: "2", ana: "1"})
    for person in (ana, ben, cy, dee):
        person.sees("caractere.over.title")
        person.sees("caractere.over.by_last_test")
        person.press("c")
        person.sees("caractere.won", who=ben.name)
        person.reads(f"1. {ben.name}, 2. {dee.name}, 3. {cy.name}, 4. {ana.name}")
        person.back()

"""Players who can see every secret, and so can steer a game wherever a test needs it."""

from engine.actions import NO, NOBODY, YES, Answer
from engine.room import rights
from engine.room.commands import Verb
from tests.engine.room.driver import Table


def brisk(state, seat, prompt):
    """Ends a game soon, with something scored on the way."""
    match prompt.kind:
        case "vote":
            now = state.phase.round
            wrong = [choice for choice in prompt.choices if choice != str(now.target)]
            scores = not state.played and not now.strikes
            return (wrong[0] if scores or str(now.target) not in prompt.choices else str(now.target),)
        case "challenge":
            return (NO,)
        case "contest" | "decliner" | "challenger":
            return (NOBODY,)
    return ("kind" if prompt.text_limit else prompt.choices[0],) * len(prompt.parts)


def quarrelsome(state, seat, prompt):
    """Misses and challenges, so that Caractère goes through all its phases."""
    match prompt.kind:
        case "guess" if seat == state.detectors[0]:
            return ("shy" if prompt.text_limit else prompt.choices[1],)
        case "guess_all":
            return (prompt.choices[1],) * len(prompt.parts)
        case "challenge":
            return (YES,)
        case "contest" | "challenger":
            return prompt.choices[:1]
    return brisk(state, seat, prompt)


def step(table, style=brisk, idle=()):
    """One move by whoever is waited for, or else a skip, or else the next thing that time brings."""
    room = table.room
    active = [one.id for one in room.current if (one.online or one.bot) and one.id not in idle]
    for seat in () if room.stopped else room.match.awaited:
        if seat in active:
            prompt = next(one for one in room.game.prompts(table.state, seat) if one.needed)
            return table.send(seat, Answer(prompt.id, style(table.state, seat, prompt)))
    for seat in () if room.stopped or style is not quarrelsome else active:
        # Nobody waits for a challenge, so it has to be volunteered.
        if any(one.kind == "challenge" for one in room.game.prompts(table.state, seat)):
            return table.answer(seat, "challenge", YES)
    if room.settings.get("pace") == "none" and idle:
        for seat in active:
            if Verb.SKIP in rights.allowed(room, seat, table.now):
                return table.do(seat, Verb.SKIP)
    return table.wake()


def until(table, reached, style=brisk, idle=()):
    for _ in range(3000):
        if reached(table):
            return table
        step(table, style, idle)
    raise AssertionError(f"stuck in {table.phase}")


def reach(table, phase, style=brisk, idle=()):
    return until(table, lambda table: table.phase == phase, style, idle)


def finish(table, idle=()):
    return reach(table, "over", idle=idle)


def profiler(phase="dealing", people=3, **settings):
    """Ana is the Profiler."""
    return reach(Table(people, game="profiler", **settings).start(), phase)


def caractere(phase="asking", people=5, **settings):
    """Ana is questioned first. Bo, on her left, guesses wrong and challenges."""
    return reach(Table(people, game="caractere", **settings).start(), phase, quarrelsome)

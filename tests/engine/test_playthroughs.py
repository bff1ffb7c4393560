"""One scripted game of each, written out. A change to a rule shows as a readable diff.

`UPDATE_SNAPSHOTS=1` rewrites the files.
"""

import os
from pathlib import Path

from engine.actions import NO, NOBODY, YES, Answer, Signal, Who
from engine.caractere.board import BOARDS
from tests.engine.caractere.table import Caractere
from tests.engine.packs import adjective, card, ego, table_card
from tests.engine.profiler.table import Profiler


def words(value):
    if isinstance(value, tuple):
        return " ".join(map(words, value))
    return value.seat if isinstance(value, Who) else value["en"] if isinstance(value, dict) else str(value)


class Written:
    """Writes down each action, what it announced, and whatever it changed for a spectator."""

    def __init__(self, *args, **options):
        self.lines, self.shown = [], {}
        super().__init__(*args, **options)
        self.note()

    def apply(self, seat, action):
        if isinstance(action, Answer):
            kind = next(one.kind for one in self.prompts(seat) if one.id == action.prompt)
            said = " ".join(action.values) if action.values != (YES,) or kind != "ready" else ""
            self.lines.append(f"{seat}: {kind} {said}".rstrip())
        else:
            self.lines.append(f"({seat} {action.value})" if seat else f"({words(self.clock())} over)")
        self.events.clear()
        super().apply(seat, action)
        for event in self.events:
            params = (f"{name}={words(value)}" for name, value in event.params.items())
            self.lines.append(" ".join(("    !", event.code, *params)))
        self.note()

    def clock(self):
        return f"{self.timer.seconds:g} s {self.timer.kind}"

    def note(self):
        silent = [seat or "spectators" for seat in self.silenced()]
        now = {"phase": self.phase, **self.public(), "silent": " ".join(silent) or "nobody"}
        self.lines += [
            f"    {name}: {text}" for name, text in now.items() if text and text != self.shown.get(name)
        ]
        self.shown = now

    def check(self):
        path = Path(__file__).parent / "playthroughs" / f"{self.game.name}.txt"
        text = "\n".join(self.lines) + "\n"
        if os.environ.get("UPDATE_SNAPSHOTS") == "1":
            path.write_text(text, "utf-8")
        assert text == path.read_text("utf-8")


class WrittenProfiler(Written, Profiler):
    def public(self):
        now = self.round
        if now is None:
            return {"final score": f"{self.view().score}, rank {self.view().rank}"}
        names = (
            "out" if one.out else f"{one.card.id}={one.player}".removesuffix("=None")
            for one in now.characters
        )
        return {
            "table": ", ".join(f"{number} {name}" for number, name in enumerate(names, 1)),
            "phrases": ", ".join(one.id for one in now.phrases),
            "values": words(now.values),
            "picked": self.view().vote.picked,
            "target": now.target,
            "explanation": now.explanation,
            "score": self.view().score,
        }


class WrittenCaractere(Written, Caractere):
    def public(self):
        view, now = self.view(), self.question
        pawns = (f"{one.seat} {one.square} [{''.join(jok[0] for jok in one.joks)}]" for one in view.pawns)
        shown = {"turn": view.questioned, "square": view.effect, "pawns": ", ".join(pawns)}
        if now:
            shown["card"] = f"{now.card.id}, worth {now.card.value}"
            shown["words"] = words(now.words)
            for name, said in (("guesses", now.guesses), ("answers", now.answers)):
                shown[name] = ", ".join(f"{seat} {value}" for seat, value in said.items())
            shown["right"] = words(now.hits)
            shown["needs"] = now.last_test and now.needs
        return shown


def test_a_game_of_profiler_goes_as_written():
    table = WrittenProfiler(3, table_card("left"), table_card("fact", "earliest riser"))
    table.do("cat", "replace", "character1")
    table.do("ana", "name", "cat")
    table.play_round()

    table.voting().do("bob", "explain", "the only one who sings")
    first, second = table.decoys[:2]
    table.time_out()
    for _ in range(2):
        table.votes(ana=first, cat=second)
        table.do("ana", "call")
        table.do("cat", "call")
    table.wait()
    table.strike(table.target)
    table.everyone("continue")

    table.rating().apply("cat", Signal.AWAY)
    table.apply("dan", Signal.JOINED)
    table.play_round(0)
    table.apply("cat", Signal.BACK)
    table.play_round(1)
    table.play_round(0)
    table.check()


def test_a_game_of_caractere_goes_as_written():
    top = ego("ego+1"), ego("ego+2", 4, value=2), card("melo", "melo+3", value=3), adjective()
    table = WrittenCaractere(4, *top, board=BOARDS["short"])
    table.do("ana", "decline", "jok")
    table.ask(4, bob=4, cat=1, dan=4).do("cat", "challenge", YES)
    table.ballot(bob="ana", dan="cat")
    table.wait()
    for _ in range(60):
        if table.result:
            break
        last_test(table) if table.question.last_test else ordinary_turn(table)
        table.wait()
    assert table.result.complete
    table.check()


def ordinary_turn(table):
    """All guess right but the Detector on the left, who gets a synonym past the judge."""
    left, *others = table.state.detectors
    if table.question.card.adjective:
        table.ask("kind", **{left: "nice"}, **dict.fromkeys(others, "Kind"))
        table.do(table.questioned, "judge", NO)
        table.everyone("overrule", YES)
        return
    right, wrong = table.prompt(table.questioned, "answer").choices[:2]
    table.ask(right, **{left: wrong}, **dict.fromkeys(others, right)).let_it_go()


def last_test(table):
    """The first candidate fails, and the second wins with a challenge."""
    candidate, second = table.questioned, any("caractere.failed" in line for line in table.lines)
    table.everyone("answer", 1)
    table.do(candidate, "guess_all", 1, 2, 2)
    table.wait()
    table.do(candidate, "contest", table.question.partners[1] if second else NOBODY)
    if second:
        table.everyone("rest")
        table.everyone("ballot", candidate)

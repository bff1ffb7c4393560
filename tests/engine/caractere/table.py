"""Caractère, played by hand. It is Ana's turn first."""

from dataclasses import replace

from engine.actions import NO
from engine.caractere import turn
from engine.caractere.game import CARACTERE
from engine.caractere.state import Pawn
from tests.engine.packs import pack
from tests.engine.table import Table

PLAIN = "E M D E M D E M D E M D LAST"
MELO, DUO, LAST = 1, 2, 12


class Caractere(Table):
    """`at` places pawns before the first turn begins, and the `jokless` have spent their joks."""

    def __init__(self, seats=4, *top, board=PLAIN, at=None, jokless=(), **options):
        super().__init__(CARACTERE, seats, pack(*top), **options)
        self.state = replace(self.state, layout=board)
        if at or jokless:
            pawns = {seat: Pawn((at or {}).get(seat, 0)) for seat in self.seats}
            pawns |= {seat: replace(pawns[seat], joks=()) for seat in jokless}
            self.state = turn.begin(replace(self.state, pawns=pawns, drawn=(), questions=0))
            self.wait()

    @property
    def questioned(self):
        return self.view().questioned

    @property
    def question(self):
        return self.view().question

    @property
    def squares(self):
        """Of the pawns that are off the start."""
        return {pawn.seat: pawn.square for pawn in self.view().pawns if pawn.square}

    def joks(self, seat):
        return next(pawn.joks for pawn in self.view().pawns if pawn.seat == seat)

    def place(self, **squares):
        moved = {seat: replace(self.state.pawns[seat], square=square) for seat, square in squares.items()}
        self.state = replace(self.state, pawns=self.state.pawns | moved)

    def each(self, kind, **values):
        for seat, value in values.items():
            self.do(seat, kind, value)

    def ask(self, answer, **guesses):
        """Play a question as far as its beats go. Detectors who are not named run out of time."""
        self.do(self.questioned, "answer", answer)
        self.each("guess", **guesses)
        while self.phase == "asking":
            self.time_out()
        self.wait()
        return self

    def pass_turn(self):
        """A question that moves nobody."""
        self.ask(self.prompt(self.questioned, "answer").choices[0])

    def pass_to(self, seat):
        self.pass_turn()
        while self.questioned != seat:
            self.pass_turn()

    def let_it_go(self):
        self.everyone("challenge", NO)
        self.wait()

    def ballot(self, **votes):
        """Finish the debate and vote. Voters who are not named run out of time."""
        self.everyone("rest")
        self.each("ballot", **votes)
        if self.phase == "ballot":
            self.time_out()

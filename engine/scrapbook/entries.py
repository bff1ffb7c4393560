"""What the scrapbook's rows hold: codes, card texts and seats, so they read in any language."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from engine.actions import SeatId
from engine.awards import Award
from engine.cards import Text
from engine.game import Reading

MAX_RESULTS = 2000
MAX_MOMENTS = 5000


def source_of_card(number: int) -> str:
    """For a daily card. With a seat after it, it is the source of that person's answer."""
    return f"daily:{number}:"


def seat_number(seat: SeatId) -> int:
    """Seats are numbered as they are made, which tells who came before what."""
    return int(seat.removeprefix("s"))


@dataclass(frozen=True, slots=True)
class Said:
    """An answer or a guess: a card's words, a typed adjective, or a player."""

    text: Text = field(default_factory=dict)
    player: SeatId = ""


@dataclass(frozen=True, slots=True)
class Moment:
    """One revealed answer, or one round of Profiler."""

    source: str
    """Such as game:12:3 for a game's fourth turn, or daily:40:s2 for one person's answer to a card."""
    game: str
    subject: SeatId
    text: Text
    """The question, or the target."""
    happened: float = 0
    seats_made: int = 0
    """How many the room had made by then. Later seats are newcomers to it."""
    answer: Said = Said()
    """In Profiler, the player whom a table card stood for, if any."""
    icon: str = ""
    left: SeatId = ""
    right: SeatId = ""
    """Empty unless its cards mention them."""
    ratings: tuple[tuple[Text, int], ...] = ()
    explanation: str = ""
    hits: tuple[SeatId, ...] = ()
    misses: dict[SeatId, Said] = field(default_factory=dict)
    knew: int = 0
    guessed: int = 0
    """These two still count anyone whose part has been taken out."""
    fate: str = ""
    """Of a live round of Profiler: won, lost or unfinished."""
    points: int = 0
    authors: dict[str, SeatId] = field(default_factory=dict)
    """By id, who wrote those of its cards that are the room's own."""
    reactions: int = 0
    surprise: float = 0
    """From 0 to 1."""
    sealed: bool = False
    """Its daily card is still open, so only its subject may read it."""

    @property
    def about(self) -> tuple[SeatId, ...]:
        """Whoever answered, and anyone whom the answer or the cards name."""
        return tuple(dict.fromkeys(filter(None, (self.subject, self.answer.player, self.left, self.right))))

    @property
    def merit(self) -> float:
        """The greatest surprise is worth three reactions, and an explanation one."""
        return 3 * self.surprise + self.reactions + bool(self.explanation)

    def without(self, seats: Collection[SeatId]) -> "Moment | None":
        """With their guesses taken out, and guesses that name them. None if it is about one of them."""
        if any(seat in seats for seat in self.about):
            return None
        misses = self.misses.items()
        return replace(
            self,
            hits=tuple(seat for seat in self.hits if seat not in seats),
            misses={seat: said for seat, said in misses if seat not in seats and said.player not in seats},
        )

    def forgetting(self, seat: SeatId) -> "Moment | None":
        """An erased profile takes its cards with it too."""
        return None if seat in self.authors.values() else self.without([seat])


@dataclass(frozen=True, slots=True)
class Result:
    """A game, or a week or month of the daily card. It holds no answer."""

    kind: str
    """A game's name, week or month."""
    players: tuple[SeatId, ...]
    happened: float = 0
    seats_made: int = 0
    source: str = ""
    """What the sources of a game's moments start with."""
    first_day: str = ""
    """Of a week or month."""
    complete: bool = True
    winners: tuple[SeatId, ...] = ()
    squares: dict[SeatId, int] = field(default_factory=dict)
    """Where the pawns ended, the best first."""
    score: int = 0
    best: int = 0
    """The most that the team could have scored. Zero where there was no team."""
    awards: tuple[Award, ...] = ()
    quoted: dict[str, dict[str, SeatId]] = field(default_factory=dict)
    """For each award that quotes the room's own cards, who wrote each."""
    readings: tuple[Reading, ...] = ()

    @property
    def is_game(self) -> bool:
        return not self.first_day

    def not_quoting(self, card_or_author: str) -> "Result":
        gone = [code for code, by in self.quoted.items() if card_or_author in (*by, *by.values())]
        return replace(
            self,
            awards=tuple(award for award in self.awards if award.code not in gone),
            quoted={code: authors for code, authors in self.quoted.items() if code not in gone},
        )

    def forgetting(self, seat: SeatId) -> "Result":
        unquoted = self.not_quoting(seat)
        awards = (
            replace(award, claims=tuple(claim for claim in award.claims if seat not in claim.seats))
            for award in unquoted.awards
        )
        return replace(
            unquoted,
            players=tuple(other for other in self.players if other != seat),
            winners=tuple(other for other in self.winners if other != seat),
            squares={other: square for other, square in self.squares.items() if other != seat},
            awards=tuple(award for award in awards if award.claims),
            readings=tuple(pair for pair in self.readings if seat not in (pair.reader, pair.subject)),
        )

"""Which of a file's lists hold the cards, be they keys, sections or sheets."""

from collections import Counter
from dataclasses import dataclass, field

from decks.format.vocabulary import kind_of, plain
from decks.importing.reading import EVERY_LIST, Candidate, Reading
from decks.importing.text.headings import is_language, names_cards, role_of
from decks.importing.text.line_patterns import QUESTION_KINDS, asks, mostly
from engine.cards import Kind


@dataclass(slots=True, eq=False)
class NamedList:
    """`path` is the keys or titles above it. An `aside` is about the file, as its tags or licence are."""

    path: tuple[str, ...]
    line: int
    aside: bool = False
    rows: list[list[str]] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)

    @property
    def names(self) -> tuple[str, ...]:
        """What --column may call it. The first two mean this very list, and the rest take in others."""
        path = tuple(filter(plain, self.path)) or ("top",)
        return ("/".join(path), *reversed(path))

    @property
    def kind(self) -> Kind | None:
        return next(filter(None, map(kind_of, reversed(self.path))), None)

    def has_questions(self, share: float) -> bool:
        return mostly(self.rows, lambda row: any(asks(cell) and not cell.isalpha() for cell in row), share)


def choose_lists(
    lists: list[NamedList], reading: Reading, what: str, in_doubt: bool = False
) -> dict[NamedList, Kind | None]:
    """Each with its cards' kind. Raises UnclearError rather than guess: `in_doubt`, even of a lone list."""
    uses = Counter(name for one in lists for name in {*map(plain, one.names)})

    def name_of(one: NamedList) -> str:
        return next((name for name in one.names[1:] if uses[plain(name)] == 1), one.names[0])

    asked = _asked_for(lists, reading)
    kept = asked or [one for one in lists if not one.aside]
    kept = [one for one in kept if reading.asks_for(*one.headings)] or kept
    # One key called "phrases" may be a chance, but not two kinds side by side.
    names_kinds = not reading.kind or len({one.kind for one in kept} - {None}) > 1
    kinds = {one: (one.kind if names_kinds else None) or reading.kind for one in kept}
    filled = [one for one in kept if one.rows]
    if not asked and EVERY_LIST not in reading.found and len(filled) > (0 if in_doubt else 1):
        languages = {key for one in filled for key in one.path if is_language(key)}
        sure = _surely_cards(filled, kinds, reading) if len(languages) < 2 else []
        sure = sure or (filled if reading.pasted and len(languages) < 2 else [])
        if not sure:
            candidates = [Candidate(name_of(one), max(one.rows[-1], key=len)) for one in filled]
            candidates[:0] = [Candidate(EVERY_LIST)] * (len(filled) > 1 and len(languages) < 2)
            doubt = f"can't tell which {what} holds the cards"
            raise reading.ask(filled[0].line, "list", doubt, candidates)
        kinds = {one: kinds[one] for one in (*sure, *(one for one in kept if not one.rows))}
    for one in lists:
        if one.rows and one not in kinds:
            message = f'left out the {what} "{name_of(one)}"; --column can choose it'
            reading.note(one.line, "column", name_of(one), message)
    return kinds


def _asked_for(lists: list[NamedList], reading: Reading) -> list[NamedList]:
    """A name that chooses a list is used up, or "1" would go on to choose that list's first column."""
    asked: set[NamedList] = set()
    for typed in dict.fromkeys(reading.columns):
        found = [one for one in lists if plain(typed) in map(plain, one.names[: 2 if one.aside else None])]
        if found:
            asked.update(found)
            reading.found.add(typed)
            reading.columns.remove(typed)
    return [one for one in lists if one in asked]


def _surely_cards(
    lists: list[NamedList], kinds: dict[NamedList, Kind | None], reading: Reading
) -> list[NamedList]:
    """The lists of cards, or none if any list could be either."""

    def says_its_kind(one: NamedList) -> bool:
        in_rows = mostly(one.rows[:50], lambda row: len(row) > 1 and any(map(kind_of, row)), 0.5)
        return in_rows or (one.kind is not None and one.kind == kinds[one])

    named = {one for one in lists if says_its_kind(one)}
    wants_questions = (reading.kind if named else reading.needs_kind()) in QUESTION_KINDS
    # An "Intro" may ask "Ready?", or be a round of questions.
    asking = {one for one in lists if one.has_questions(0.5) and role_of(one.names[1]) != "aside"}
    sure = [one for one in lists if one in named or (wants_questions and one in asking)]
    if not sure:
        # Categories hold their cards under the same key.
        key, *others = (one.names[1] for one in lists)
        return lists if (set(others) == {key} if others else names_cards(key)) else []
    # Beside questions, a few lines that ask nothing are an introduction, and single words are labels.
    few = max(2, sum(len(one.rows) for one in sure) // 2)
    for one in () if named else set(lists).difference(sure):
        are_labels = mostly(one.rows, lambda row: all(cell.count(" ") < 2 for cell in row))
        if one.has_questions(0.2) or not (len(one.rows) <= few or are_labels):
            return []
    return sure

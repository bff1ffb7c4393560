"""Games with an option, a size or a state that the phases alone don't cover, each played to one moment."""

from dataclasses import dataclass, field

from engine.cards import Deck
from engine.room.commands import Verb
from tests.engine.packs import cards, table_card
from tests.server.sessions.evening import DECK, NAMES, code, do, gather, local_table, play, start, visit

FACTS = Deck("facts", {}, tuple(table_card("fact", f"fact{number}") for number in range(10)), builtin=True)
CAST = Deck("cast", {}, cards("characters", 50), builtin=True)


@dataclass(frozen=True)
class Variant:
    people: int = 3
    bots: int = 0
    settings: dict = field(default_factory=dict)
    guest: bool = False
    local: bool = False
    screen: bool = False
    """A shared screen with the code hidden, in a room whose adjectives are German."""
    practice: bool = False
    wait: int = 0
    """Seconds that pass before the first move."""
    decks: tuple = (DECK,)
    reached: object = lambda game: True
    """What must hold besides the phase."""

    def play_to(self, parlour, game, phase):
        links = self._begin(parlour, game)
        parlour.clock.advance(self.wait)
        play(parlour, links, lambda view: view.game.phase == phase and self.reached(view.game))

    def _begin(self, parlour, game):
        if self.practice:
            link = visit(parlour, NAMES[0], key=f"key-{NAMES[0]}")
            link.practise("en", game)
            return [link]
        if self.local:
            links = [local_table(parlour)]
            links[0].give_name(NAMES[0])
            links[0].new_room("en")
            for name in NAMES[1 : self.people]:
                do(links[0], Verb.ADD_PLAYER, name=name)
        else:
            links = gather(parlour, self.people, keyed=True)
        if self.guest:
            do(links[-1], Verb.ADD_PLAYER, name="Jo")
        if self.screen:
            visit(parlour, code=code(links[0]), key="key-television", screen=True)
            links[0].hide_code(hidden=True)
            do(links[0], Verb.SET_LANGUAGE, value="de")
        start(links, game, self.bots, **self.settings)
        return links


def _second_round(game):
    return game.number == 2


_OUT_OF_TIME = {"settings": {"stop_after": "10", "pace": "none"}, "wait": 601}

VARIANTS = {
    "three_rounds-profiler-debrief": Variant(settings={"rounds": "3"}, reached=_second_round),
    "everyone_once-profiler-voting": Variant(settings={"rounds": "everyone"}, reached=_second_round),
    "big_table-profiler-dealing": Variant(4, 9, reached=lambda game: game.closing),
    "stand_in-profiler-dealing": Variant(decks=(DECK, FACTS), reached=lambda game: game.stand_ins),
    "last_call-profiler-voting": Variant(**_OUT_OF_TIME),
    "guest-profiler-rating": Variant(2, guest=True, reached=lambda game: game.number == 3),
    "practice-profiler-rating": Variant(practice=True, reached=_second_round),
    "challenge-profiler-rating": Variant(
        settings={"variant": "challenge", "table_cards": "no", "pace": "quick", "stop_after": "15"},
        decks=(DECK, CAST),
    ),
    "long_in_turn-caractere-asking": Variant(
        4,
        settings={"board": "long", "guessing": "in_turn", "tone": "pointed", "stop_after": "30"},
        reached=lambda game: game.question.guesses,
    ),
    "screen-caractere-asking": Variant(4, screen=True, settings={"board": "standard"}),
    "caractere-team_asking": Variant(3, reached=lambda game: game.team.number > 1 and game.question.locked),
    "local-caractere-team_asking": Variant(2, local=True, reached=lambda game: game.question.locked),
    "team-caractere-truth": Variant(1, 1, reached=lambda game: game.team.number == 3),
    "fair_play-caractere-scored": Variant(4, settings={"fair_play": "yes"}),
    "work-caractere-asking": Variant(4, settings={"work_rules": "yes"}),
    "last_chance_to_name-profiler-dealing": Variant(decks=(DECK, FACTS), reached=lambda game: game.unsettled),
    "shortlist-caractere-asking": Variant(4, 9, reached=lambda game: game.question.shortlisted),
    "big_table-caractere-last_answers": Variant(4, 9, reached=lambda game: game.question.partners_drawn),
    "last_turn-caractere-asking": Variant(4, **_OUT_OF_TIME, reached=lambda game: game.last_turn),
    "guest-caractere-asking": Variant(3, guest=True, reached=lambda game: game.question.locked),
    "practice-caractere-asking": Variant(practice=True, reached=lambda game: game.practice == "answering"),
}
"""Each name ends in the game and the phase."""

"""Whole games at their most crowded, played by keys, which stop once at each kind of page."""

from dataclasses import replace
from random import Random

from decks.library import load_library
from engine.cards import wording

NAMES = (
    "Marie-Bénédicte",
    "李小龙",
    "Zoë",
    "さくら🌸",
    "Maximilian-Josef",
    "Ана",
    "김민준",
    "Tom",
    "Mo",
    "Wojciech",
)
ADJECTIVES = ("imperturbable", "Imperturbable", "anticonstitutionnellement"[:24], "calme", "落ち着いた")


def length(card, language="fr"):
    texts = (card.text, card.about, *(choice.text for choice in card.choices))
    return 2 * len(wording(card.text, language)) + sum(len(wording(text, language)) for text in texts)


def longest_cards():
    """The built-in decks, cut down to their longest French cards."""

    def longest(deck, count, wanted):
        return sorted(filter(wanted, deck.cards), key=length, reverse=True)[:count]

    profiler, caractere = load_library(None).decks
    characters = longest(profiler, 44, lambda card: card.kind == "characters" and not card.player)
    characters += longest(profiler, 8, lambda card: card.player)
    phrases = longest(profiler, 14, lambda card: card.kind == "phrases")
    questions = [
        card for kind in ("ego", "melo") for card in longest(caractere, 8, lambda one, k=kind: one.kind == k)
    ]
    questions += longest(caractere, 4, lambda card: card.kind == "duo" and not card.adjective)
    questions += longest(caractere, 4, lambda card: card.adjective)
    return replace(profiler, cards=(*characters, *phrases)), replace(caractere, cards=tuple(questions))


def play_a_move(player, chance, wise=None):
    """Whatever the page asks, by the keys that it offers. `wise` is a choice to keep away from."""
    page = player.page
    if page.entry:
        player.type(f"{chance.choice(ADJECTIVES)}\r")
    elif page.scale:
        player.type(f"{chance.randint(-5, 5)}\r")
    elif page.default and (page.id.startswith("profiler") or chance.random() < 0.9):
        player.type("\r")
    elif any(one.kind == "call" and one.needed for one in player.room.prompts):
        player.type("c")
    else:
        choice = chance.choice([one for one in page.choices if one.key != wise] or page.choices)
        player.type(("0" if choice.key == "10" else choice.key) + "\r" * bool(choice.confirm))


def take_the_last_test(player, state, to_pass):
    """Every guess right, or else every guess wrong, one challenge, and giving up."""
    prompt = player.room.prompts[0]
    if prompt.kind == "guess_all" and not player.link.update().curtain:
        for partner in prompt.parts:
            right = int(state.question.answers.get(partner, 1))
            player.type(f"{right if to_pass else right % 3 + 1}\r")
        return True
    if prompt.kind == "contest":
        player.type(f"{len(prompt.choices) % 10 if state.question.challenged else 1}\r")
        return True
    return False


def rewrite(parlour, players, **changes):
    """Sets up a position that would take too long to play into."""
    live = parlour.hub.rooms[players[0].room.code]
    match = live.room.match
    live.room = replace(live.room, match=replace(match, state=replace(match.state, **changes)))
    live.publish()


def state_of(parlour, player):
    return parlour.hub.rooms[player.room.code].room.match.state


def label(player):
    room = player.room
    view = room.game
    now = getattr(view, "question", None)
    kind = "" if not now or now.last_test else "adjective" if now.card.adjective else now.card.kind
    asked = next((prompt.kind for prompt in room.prompts if prompt.needed), "")
    size = f"{len(view.round.characters)} cards" if getattr(view, "round", None) else ""
    size = size if size in ("6 cards", "10 cards") else ""
    role = asked or ("secret" if getattr(view, "round", None) and view.round.profiler == room.you else "")
    curtain = "look away" if player.link.update().curtain else ""
    return ", ".join(filter(None, (view.phase, kind, size, role, curtain)))


def sample(players, room):
    """Whoever has the turn, someone awaited and someone not: the others see what one of these sees."""
    view = room.game
    turn = view.round and view.round.profiler if room.game_name == "profiler" else view.questioned
    return {
        (player.link.seat == turn, player.link.seat in room.awaited): player for player in reversed(players)
    }.values()


def tour(parlour, players, seed=1, careful_rounds=0):
    """Plays the game that has been started, and yields (label, player) at each page not met before."""
    chance, seen = Random(seed), set()
    for _ in range(20_000):
        room = players[0].room
        for player in sample(players, room):
            if (name := label(player)) not in seen:
                seen.add(name)
                yield name, player
        if room.stage == "over":
            return
        waiting = [player for player in players if room.local or player.link.seat in room.awaited]
        waiting = [player for player in [chance.choice(waiting)] if player.page.urgent] if waiting else []
        if waiting:
            now = state_of(parlour, players[0])
            if take_the_last_test(waiting[0], now, to_pass="last_failed" in seen):
                continue
            careful = getattr(now.phase, "round", None) and len(now.played) < careful_rounds
            play_a_move(waiting[0], chance, str(now.phase.round.target) if careful else None)
        else:
            parlour.clock.next()
    raise AssertionError("the game did not end")

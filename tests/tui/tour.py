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
MORE_NAMES = (
    "Alice",
    "Amir",
    "Anna",
    "Marie-Bernadette",
    "Jean-François",
    "Søren",
    "Nia",
    "Oskar",
    "Pia",
    "Raúl",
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


def choose(player, choice):
    """By its key, and then Enter if that only put the cursor on it."""
    key = player.keyboard.keys[choice.id]
    short_list = max(one.number or 0 for one in player.page.choices) <= 10
    player.type("0" if key == "10" and short_list else key)
    if player.keyboard.chosen(player.page):
        player.type("\r")


def play_a_move(player, chance, wise=None):
    """Whatever the page asks, by the keys that it offers. `wise` is a number to keep away from."""
    page = player.page
    if page.entry:
        player.type(f"{chance.choice(ADJECTIVES)}\r")
    elif page.scale:
        player.type(f"{chance.randint(-5, 5)}\r")
    elif page.default and (page.id.startswith("profiler") or not page.choices or chance.random() < 0.9):
        player.type("\r")
    elif any(one.kind == "call" and one.needed for one in player.room.prompts):
        player.type("c")
    else:
        others = [one for one in page.choices if str(one.number) != str(wise)]
        choose(player, chance.choice(others or page.choices))


def take_the_last_test(player, state, to_pass):
    """Every guess right, or else every guess wrong, one challenge, and giving up."""
    prompt = player.room.prompts[0]
    if player.link.update().curtain:
        return False
    if prompt.kind == "guess_all":
        for partner in prompt.parts:
            right = int(state.question.answers.get(partner, 1))
            player.type(f"{right if to_pass else right % 3 + 1}\r")
        return True
    if prompt.kind == "contest":
        choose(player, player.page.choices[-1 if state.question.challenged else 0])
        return True
    return False


def rewrite(parlour, players, **changes):
    """Sets up a position that would take too long to play into."""
    live = parlour.hub.rooms[players[0].room.code]
    match = live.room.match
    live.room = replace(live.room, match=replace(match, state=replace(match.state, **changes)))
    live._views = None
    live.publish()


def state_of(parlour, player):
    return parlour.hub.rooms[player.room.code].room.match.state


def label(player):
    room = player.room
    view = room.game
    question, kind = getattr(view, "question", None), ""
    if question and not question.last_test:
        kind = "adjective" if question.card.adjective else question.card.kind
    asked = next((prompt.kind for prompt in room.prompts if prompt.needed or prompt.kind == "challenge"), "")
    size = f"{len(view.round.characters)} cards" if getattr(view, "round", None) else ""
    size = size if size in ("6 cards", "10 cards") else ""
    role = asked or ("secret" if getattr(view, "round", None) and view.round.profiler == room.you else "")
    curtain = "look away" if player.link.update().curtain else ""
    won = "won" if view.phase == "debrief" and view.round.won else ""
    turned = "some turned" if view.phase == "last_reveal" and len(question.revealed) > 1 else ""
    return ", ".join(filter(None, (view.phase, kind, size, role, curtain, won, turned)))


def sample(players, room):
    """Whoever has the turn, someone awaited and someone not: the others see what one of these sees."""
    view = room.game
    turn = view.round and view.round.profiler if room.game_name == "profiler" else view.questioned
    return {
        (player.room.you == turn, player.room.you in room.awaited): player for player in reversed(players)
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
        waiting = [player for player in players if room.local or player.room.you in room.awaited]
        waiting = (
            [player for player in [chance.choice(waiting)] if player.page.turn.urgent] if waiting else []
        )
        doubter = next((player for player in players if player.page.find("challenge")), None)
        if doubter and chance.random() < 0.2:
            doubter.type("c")
        elif waiting:
            state = state_of(parlour, players[0])
            if take_the_last_test(waiting[0], state, to_pass="last_failed" in seen):
                continue
            careful = getattr(state.phase, "round", None) and len(state.played) < careful_rounds
            play_a_move(waiting[0], chance, state.phase.round.target if careful else None)
        else:
            parlour.clock.next()
    raise AssertionError("the game did not end")

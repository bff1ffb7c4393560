"""Small fixed packs, so that tests of the rules don't move when the built-in cards do."""

from engine.cards import TRAITS, Card, Choice
from engine.state import Pack


def traits(number):
    return {TRAITS[number % 8]: 2, TRAITS[(number * 3 + 1) % 8]: -1}


def card(kind, name, **details):
    return Card(name, kind, {"en": name}, **details)


def cards(kind, count, **details):
    name = kind.removesuffix("s")
    return [card(kind, f"{name}{n}", **{"traits": traits(n), **details}) for n in range(1, count + 1)]


def table_card(player, name=None):
    return card("characters", name or player, player=player)


def ego(name, choices=3, *, readable=True, **details):
    options = tuple(Choice({"en": f"choice {n + 1}"}, traits(n) if readable else {}) for n in range(choices))
    return card("ego", name, choices=options, **details)


def adjective(name="adjective"):
    return card("duo", name, adjective=True, traits=traits(1))


def pack(*top):
    """These cards first, then plain ones of every kind."""
    egos = [ego(f"ego{n}") for n in range(1, 9)]
    plain = [*cards("characters", 48), *cards("phrases", 14), *egos, *cards("melo", 8), *cards("duo", 8)]
    return Pack({one.id: one for one in (*top, *plain)})


VARIED = pack(
    *(table_card("left"), table_card("fact", "earliest riser"), table_card("right"), table_card("profiler")),
    *(table_card("fact", "tallest"), card("characters", "stranger"), card("phrases", "riddle")),
    *(ego("double ego", 4, value=2), ego("odd ego", readable=False), card("melo", "triple melo", value=3)),
    *(adjective(f"adjective{n}") for n in range(1, 5)),
)
"""Every sort of card, with and without traits."""

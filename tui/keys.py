"""Which key gives which choice, on the full screen and in plain mode alike.

People's fingers and scripts rely on these, so a key that has been released stays as it is.
"""

from collections.abc import Mapping
from functools import lru_cache
from operator import attrgetter
from string import ascii_lowercase

from tui.model.page import Page

# By a choice's id, up to any colon. Where a page has taken the first key, the next one serves.
_KEYS = {
    # Anywhere
    "help": "?",
    "menu": "m",
    "yes": "y",
    "no": "n",
    "language": "l",
    "copy": "c",
    "preferences": "o",
    "rename": "n",
    "quit": "q",
    "put_lesson_away": "u",
    # A room's parts
    "today": "yk",
    "play": "g",
    "scrapbook": "h",
    "cards": "c",
    # Home
    "new_room": "n",
    "join": "j",
    "practise_profiler": "p",
    "practise_caractere": "c",
    "show_room": "s",
    "profile": "u",
    "erase": "e",
    # The lobby and the players
    "start": "s",
    "add_player": "a",
    "add_bot": "b",
    "write_one": "w",
    "invite": "i",
    "sit_next": "j",
    "first_random": "r",
    "move_up": "u",
    "first": "f",
    "hand_over": "h",
    "remove": "r",
    "keep_out": "k",
    "kept_out": "k",
    "let_in": "l",
    "mute": "m",
    "report": "p",
    "departed": "d",
    "open_door": "a",
    "replace_code": "c",
    # The cards
    "shelf": "f",
    "search": "s",
    "next_page": "n",
    "previous_page": "bu",
    "write": "w",
    "leave_out": "l",
    "undo": "z",
    "discard": "d",
    "export_all": "v",
    "review": "r",
    "edit": "e",
    "export": "x",
    "paste": "p",
    "preview": "y",
    # The daily card
    "daily_share": "x",
    "daily_past": "p",
    "daily_remind": "r",
    "daily_settings": "o",
    "posts": "pv",
    "post": "p",
    # The scrapbook
    "keep_moment": "kz",
    "turns": "e",
    "kept_of_you": "vz",
    "make_space": "fz",
    "share_moment": "s",
    "add_invitation": "i",
    "stop_review": "z",
    # The menu
    "pause": "p",
    "resume": "p",
    "extend": "x",
    "skip": "k",
    "sit": "s",
    "lock": "l",
    "unlock": "l",
    "pace": "c",
    "end": "e",
    "players": "w",
    "watch": "w",
    "home": "g",
    "leave": "z",
    "delete": "d",
    "screens": "f",
    "hide_code": "h",
    "close_screens": "x",
    "this_game": "e",
    "this_room": "r",
    "you": "i",
    "name_room": "n",
    "take_over": "o",
    "rejoin_code": "i",
    "new_rejoin_code": "r",
    "link_device": "v",
    "devices": "d",
    "way_back": "kv",
    "sign_out": "z",
    "withdraw": "w",
    "was_it_you": "y",
    # At the table
    "lift_curtain": "y",
    "fill": "b",
    "who_is_who": "i",
    "explain": "e",
    "call": "c",
    "replace_it": "r",
    "pass_to": "n",
    "decline": "d",
    "challenge": "c",
    "rest": "f",
    "wait": "x",
    "is_back": "jk",
    "rematch": "r",
    "lobby": "n",
    "share": "c",
    "details": "g",
    "laugh": "ha",
    "wow": "w",
    "bravo": "bv",
    "ouch": "o",
}
CHAT = "t"
_id_and_number = attrgetter("id", "number")


def _key(choice_id: str, number: int | None, taken: str) -> str:
    """Empty for one that has none, such as a page's default."""
    if number is not None:
        return str(number)
    return next((key for key in _KEYS.get(choice_id.partition(":")[0], "") if key not in taken), "")


def bindings(page: Page) -> Mapping[str, str]:
    """Each choice's key, by its id. A number can have two digits, or on a scale a minus sign."""
    aside = page.entry.aside if page.entry else None
    offered = (*page.choices, *page.commands, aside, page.teaching.put_lesson_away, *page.table.reactions)
    return _bindings(*map(_id_and_number, filter(None, offered)))


@lru_cache(maxsize=512)
def _bindings(*choices: tuple[str, int | None]) -> dict[str, str]:
    keys: dict[str, str] = {}
    taken = ""
    # Bravo keeps its key from one page of a review to the next.
    for choice_id, number in sorted(choices, key=lambda choice: choice[0] == "previous_page"):
        if key := _key(choice_id, number, taken):
            keys[choice_id] = key
            taken += key if number is None else ""
    # Several notices at once can take all of a choice's own keys, and it must still have one.
    spare = (letter for letter in ascii_lowercase if letter not in taken + CHAT)
    for choice_id, _ in choices:
        if choice_id not in keys and choice_id.partition(":")[0] in _KEYS:
            keys[choice_id] = next(spare)
    return keys

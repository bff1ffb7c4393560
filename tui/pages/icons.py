"""The pictures beside the lines of menus, by each choice's id."""

from dataclasses import replace

from tui.model.page import Choice

_ICONS = {
    "pause": "⏸️",
    "resume": "▶️",
    "this_game": "🎲",
    "players": "👥",
    "you": "🔑",
    "preferences": "🌐",
    "this_room": "🚪",
    "home": "🏠",
    "quit": "👋",
    "rename": "✏️",
    "link_device": "🔗",
    "devices": "📱",
    "way_back": "🔑",
    "rejoin_code": "🎟️",
    "sign_out": "👋",
    "sit": "🪑",
    "watch": "👀",
    "scrapbook": "📖",
    "today": "☀️",
    "name_room": "✏️",
    "screens": "📺",
    "posts": "📣",
    "lock": "🔒",
    "unlock": "🔓",
    "take_over": "🎩",
    "open_door": "🚪",
    "replace_code": "🔄",
    "leave": "👋",
    "delete": "🗑️",
    "move_up": "⬆️",
    "first": "🥇",
    "hand_over": "🎩",
    "remove": "🗑️",
    "keep_out": "🚫",
    "mute": "🔇",
    "report": "🚩",
    "posts_test": "📣",
    "posts_answers": "💬",
    "posts_address": "🔗",
    "posts_remove": "🗑️",
}


def with_icons(choices: list[Choice]) -> list[Choice]:
    return [replace(one, icon=_ICONS.get(one.id, "")) for one in choices]

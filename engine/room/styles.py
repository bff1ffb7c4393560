"""Styles: whole sets of settings, chosen at once. Friends is every setting's default."""

from dataclasses import replace

from engine.games import GAMES
from engine.room.settings import COMPANY, GAME, PACE, STOP_AFTER, STYLE, TONE
from engine.room.state import Room

_GENTLE = {TONE.name: "safe", COMPANY.name: "just_met"}
_OF_THE_ROOM = {"friends": {}, "work": _GENTLE, "quick": {**_GENTLE, STOP_AFTER.name: "15"}}


def _settings(room: Room, style: str) -> dict[str, str]:
    """For every game, so that the style still holds if the host then picks another."""
    kept = {name: value for name, value in room.settings.items() if name in (GAME.name, PACE.name)}
    of_games = {name: value for game in GAMES.values() for name, value in game.styles.get(style, {}).items()}
    return kept | of_games | _OF_THE_ROOM[style]


def choose(room: Room, style: str) -> Room:
    return replace(room, settings=_settings(room, style))


def style_of(room: Room) -> str:
    """Empty once the host has changed a setting to suit themselves."""
    options, that_matter = room.options, (*room.game.options, TONE, COMPANY, STOP_AFTER)
    for style in STYLE.values:
        styled = replace(options, chosen=_settings(room, style))
        if all(options[option] == styled[option] for option in that_matter):
            return style
    return ""

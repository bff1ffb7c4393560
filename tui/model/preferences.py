"""What a player can set for themselves, and the first guess at it from their terminal."""

from collections.abc import Mapping

from tui.languages.words import LANGUAGES

PREFERENCES = {
    "language": tuple(LANGUAGES),
    "theme": ("dark", "light", "contrast"),
    "colours": ("256", "true", "16", "none"),
    "characters": ("unicode", "ascii"),
    "motion": ("full", "less"),
    "bell": ("off", "on"),
    "mouse": ("off", "on"),
    "sound": ("on", "off"),
}
"""The first value of each is its default."""

DEFAULTS = {name: values[0] for name, values in PREFERENCES.items()}


def guess(environ: Mapping[str, str]) -> dict[str, str]:
    """From the player's own environment. Clients send little, so what is missing says nothing."""
    guessed = dict(DEFAULTS)
    locale = environ.get("LC_ALL") or environ.get("LC_MESSAGES") or environ.get("LANG") or ""
    if locale[:2].lower() in LANGUAGES:
        guessed["language"] = locale[:2].lower()
    if zone := environ.get("TZ"):
        guessed["zone"] = zone.removeprefix(":")
    if environ.get("NO_COLOR"):
        guessed["colours"] = "none"
    elif environ.get("COLORTERM") in ("truecolor", "24bit"):
        guessed["colours"] = "true"
    elif environ.get("TERM") == "linux":
        guessed["colours"] = "16"
    return guessed


def in_force(guessed: Mapping[str, str], chosen: Mapping[str, str]) -> dict[str, str]:
    return {
        name: chosen[name] if chosen.get(name) in values else guessed.get(name, values[0])
        for name, values in PREFERENCES.items()
    }

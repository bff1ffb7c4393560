"""What a typed line means on a page."""

from functools import partial

from engine.text import fold
from tui.languages.words import catalogue
from tui.model.flow import Flow
from tui.model.page import Act, Page
from tui.pages.help import help_command
from tui.plain.question import commands_of

_VERBS = ("look", "say", "help", "back", "quit")
_SHORT = {"t": "say", "?": "help"}


def meaning(flow: Flow, page: Page, text: str, look: Act) -> Act | None:
    """None for nonsense."""
    slashed = text.startswith("/")
    word, _, rest = text.removeprefix("/").partition(" ")
    act = _verb(flow, page, word, rest, look)
    if page.entry and not slashed:
        # The game may ask for an adjective just as a line of chat is being sent, and would lock it in.
        return act if act and page.urgent else partial(page.entry.submit, text)
    if not text:
        return page.default.act if page.default else None if page.choices else page.back
    act = act or (None if rest else _choice(page, word))
    if act is None and page.entry and page.entry.masked:
        # A password may start with a slash.
        return partial(page.entry.submit, text)
    return act


def _verb(flow: Flow, page: Page, word: str, rest: str, look: Act) -> Act | None:
    """English always works, beside the player's own language."""
    verbs = {
        fold(catalogue(language)[f"plain.verb.{verb}"]): verb
        for language in ("en", flow.t.language)
        for verb in _VERBS
    }
    verb = (verbs | _SHORT).get(fold(word), "")
    if verb == "say":
        return partial(flow.link.say, rest) if flow.update.room else None
    acts = {"look": look, "help": help_command(flow).act, "back": page.back, "quit": flow.link.close}
    # "Quit stalling!" is chat that lacks its "say".
    return None if rest else acts.get(verb)


def _choice(page: Page, word: str) -> Act | None:
    word = word.lower().removesuffix(".").replace("−", "-")
    if word == "ok" and page.default:
        return page.default.act
    keys = (word, f"+{word}") if page.scale else (word,)
    return next((one.act for one in (*page.choices, *commands_of(page)) if one.key in keys), None)

"""What a typed line means on a page."""

from functools import partial

from engine.actions import Refusal
from engine.text import fold
from tui import keys
from tui.languages.words import Words
from tui.model.flow import Flow
from tui.model.page import Act, Choice, Page
from tui.pages.help import help_command
from tui.pages.parts import tabs

_VERBS = ("look", "say", "help", "back", "quit")
_SHORT = {keys.CHAT: "say", "?": "help"}


def meaning(flow: Flow, page: Page, text: str, look: Act) -> Act | None:
    """None for nonsense."""
    slashed = text.startswith("/")
    word, _, rest = text.removeprefix("/").partition(" ")
    act = _verb(flow, page, word, rest, look)
    if page.entry and not slashed:
        if not text and page.entry.finish:
            return page.entry.finish.act
        # The game may ask for an adjective just as a line of chat is being sent, and would lock it in.
        return act if act and page.turn.urgent else partial(page.entry.submit, text)
    if not text:
        return page.default.act if page.default else None if page.choices else page.back
    choice = None if act else _choice(page, word, rest) or _part(flow, text.removeprefix("/"))
    if not (act or choice) and page.entry and page.entry.masked:
        # A password may start with a slash.
        return partial(page.entry.submit, text)
    return choice.act if choice else act


def _verb(flow: Flow, page: Page, word: str, rest: str, look: Act) -> Act | None:
    """English always works, beside the player's own language."""
    verbs = {fold(words(f"plain.verb.{verb}")): verb for words in (Words(), flow.words) for verb in _VERBS}
    verb = (verbs | _SHORT).get(fold(word), "")
    if verb == "say":
        return partial(_say, flow, rest) if flow.update.room else None
    acts = {"look": look, "help": help_command(flow).act, "back": page.back, "quit": flow.link.close}
    # "Quit stalling!" is chat that lacks its "say".
    return None if rest else acts.get(verb)


async def _say(flow: Flow, text: str) -> None:
    """On a shared device, "Jo: hello" is Jo speaking, and so is whatever follows without a name."""
    name, colon, said = text.partition(":")
    for held in flow.update.held if colon and flow.update.shared_device else ():
        if fold(flow.words.name(held.seat)) == fold(name):
            if not held.may_speak:
                raise Refusal("not_allowed")
            flow.speaker, text = held.seat, said
    await flow.say(text)


def _part(flow: Flow, text: str) -> Choice | None:
    return next((tab for tab in tabs(flow) if fold(text) in (tab.id, fold(tab.label))), None)


def _choice(page: Page, word: str, value: str) -> Choice | None:
    """A setting's key can be followed by the value wanted, as in "4 quick"."""
    word = word.lower().removesuffix(".").replace("−", "-")
    if word == "ok" and not value:
        return page.default
    word = word.removeprefix("+") if page.scale else word
    choice_id = next((choice_id for choice_id, key in keys.bindings(page).items() if key == word), "")
    choice = page.find(choice_id)
    if choice is None or not value:
        return choice
    return next((one for one in choice.values if fold(value) in _names_of(one)), None)


def _names_of(value: Choice) -> tuple[str, str]:
    return fold(value.label), value.id.partition("=")[2]

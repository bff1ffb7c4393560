"""Readers for the values in a card. Each reports what is wrong and still returns something."""

import re
from collections.abc import Collection

import emoji

from decks.format.vocabulary import language_of, match, plain
from decks.source.problems import likely, quoted, unknown
from decks.source.report import SourceLocation
from engine.cards import ANY_LANGUAGE, Text
from engine.text import clean

_PLACEHOLDERS = ("left", "right")
_IN_FRENCH = {"gauche": "left", "droite": "right"}
_BRACED = re.compile(r"(\{?)\{([^{}]{1,20})\}(\}?)")
_DOUBLED = re.compile(r"\{\{([^{}]{1,20})\}\}")
# A spreadsheet needs the apostrophe to keep a plus sign. Three decimals after a comma could be thousands.
_NUMBER = re.compile(r"'?([+-]?(?:\d+(?:\.\d*|,\d{1,2})?|\.\d+)(?:e[+-]?\d+)?)")
_TERMINAL_CODE = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]{0,64}[@-~]|\x1b\][^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\)|\x1b[()][0-9A-B]"
)
_BETWEEN_WORDS = re.compile(r"[\s,;|/]+")


def read_text(raw: object, where: SourceLocation, what: str, limit: int, required: bool = True) -> Text:
    """A string, or a table by language."""
    before = len(where.report.problems)
    if isinstance(raw, dict):
        text = _by_language(raw, where, what, limit)
    else:
        text = {ANY_LANGUAGE: _wording(raw, where, what, limit)}
    text = {language: wording for language, wording in text.items() if wording}
    if required and not text and len(where.report.problems) == before:
        where.problem(f"{what} is empty; write it, or remove it")
    return _without_regions(text)


def _by_language(raw: dict[str, object], where: SourceLocation, what: str, limit: int) -> Text:
    text: Text = {}
    for key, value in raw.items():
        language = language_of(key)
        if language is None:
            (where / key).problem(f"{quoted(key)} in {what} is not a language; use a code such as en or fr")
        elif language in text:
            (where / key).problem(f"{what} has the language {quoted(key)} twice; keep one")
        else:
            text[language] = _wording(value, where / key, what, limit)
    return text


def _without_regions(text: Text) -> Text:
    # Players pick a language and no region, so fr-CA stands for fr unless there is one already.
    for code in sorted(code for code in text if "-" in code):
        if (language := code.partition("-")[0]) not in text:
            text[language] = text.pop(code)
    return text


def without_colours(text: str) -> str:
    """Without a terminal's codes, of which cleaning would drop only the first character."""
    return _TERMINAL_CODE.sub("", text) if "\x1b" in text or "\x9b" in text else text


def read_line(raw: object, where: SourceLocation, what: str, limit: int) -> str:
    if type(raw) is int and raw.bit_length() < 64:
        raw = str(raw)
    if not isinstance(raw, str):
        where.problem(f"{what} must be a text, not {quoted(raw)}; write one text in double quotes")
        return ""
    line = " ".join(without_colours(raw).split())
    # Cleaning is slow on odd characters, so a text far past the limit goes without.
    if len(line) <= 4 * limit and not (line.isascii() and line.isprintable()):
        line = clean(line)
    if len(line) > limit:
        where.problem(f"{what} {quoted(line)} has {len(line):,} characters; shorten it to {limit}")
        return ""
    return line


def _wording(raw: object, where: SourceLocation, what: str, limit: int) -> str:
    if isinstance(raw, str) and "{{" in raw:
        # The braces that escape a word aren't shown, so they don't count.
        limit += 2 * sum(1 for word in _DOUBLED.findall(raw[: 2 * limit]) if _meant(word))
    line = read_line(raw, where, what, limit)
    return _BRACED.sub(lambda braced: _placeholder(braced, where), line) if "{" in line else line


def _placeholder(braced: re.Match[str], where: SourceLocation) -> str:
    before, word, after = braced.groups()
    if plain(word) in _PLACEHOLDERS:
        return f"{before}{{{plain(word)}}}{after}"
    if guess := _meant(word):
        if before and after:
            return f"{{{word}}}"
        where.problem(f"unknown placeholder {{{word}}}; did you mean {{{guess}}}?")
    return braced[0]


def _meant(word: str) -> str | None:
    """The placeholder that this word seems to be a mistake for."""
    word = plain(word)
    if word in _PLACEHOLDERS:
        return None
    # Typos seldom hit the first letter, and {night} is a word of its own.
    return _IN_FRENCH.get(word) or likely(word, (name for name in _PLACEHOLDERS if name[0] == word[:1]))


def escaped(wording: str) -> str:
    """With double braces round any word that would be taken for a misspelt placeholder."""
    return _BRACED.sub(lambda braced: f"{{{braced[0]}}}" if _meant(braced[2]) else braced[0], wording)


def read_icon(raw: object, where: SourceLocation) -> str:
    """Exactly one emoji, which may be a sequence such as a flag."""
    icon = raw.strip() if isinstance(raw, str) else None
    if icon == "" or (icon and is_icon(icon)):
        return icon
    where.problem(f'icon can\'t be {quoted(raw)}; use exactly one emoji, such as "🦊"')
    return ""


def is_icon(text: str) -> bool:
    # A skin tone on its own is only a part of one.
    return emoji.is_emoji(text) and emoji.EMOJI_DATA[text]["status"] != emoji.STATUS["component"]


def as_number(raw: object) -> float | None:
    if isinstance(raw, str):
        number = _NUMBER.fullmatch(plain(raw).replace("−", "-"))
        return float(number[1].replace(",", ".")) if number else None
    return raw if isinstance(raw, int | float) and not isinstance(raw, bool) else None


def read_number(raw: object, where: SourceLocation, what: str, bound: int) -> float:
    number = as_number(raw)
    if number is None or not -bound <= number <= bound:
        where.problem(f"{what} can't be {quoted(raw)}; use a number from -{bound} to {bound}")
        return 0
    return float(number)


def read_word(raw: object, where: SourceLocation, what: str, known: Collection[str]) -> str | None:
    if not isinstance(raw, str):
        where.problem(f"{what} can't be {quoted(raw)}; use one of: {', '.join(known)}")
        return None
    word = match(raw, known)
    if word is None:
        where.problem(unknown(what, raw, known))
    return word


def read_words(raw: object, where: SourceLocation, what: str, known: Collection[str]) -> tuple[str, ...]:
    """A list of words, or one string that holds them."""
    if isinstance(raw, str):
        raw = [word for word in _BETWEEN_WORDS.split(raw) if plain(word)]
    items = raw if isinstance(raw, list) else [raw]
    words = (read_word(item, where / index, what, known) for index, item in enumerate(items))
    return tuple(dict.fromkeys(word for word in words if word))


def read_weights(
    raw: object, where: SourceLocation, what: str, known: tuple[str, ...], bound: int
) -> dict[str, float]:
    """A table of numbers by known word."""
    if not isinstance(raw, dict):
        where.problem(f"{what}s must be a table, not {quoted(raw)}; write {{ {known[0]} = 2 }}")
        return {}
    weights: dict[str, float] = {}
    for key, value in raw.items():
        word = read_word(key, where / key, what, known)
        number = read_number(value, where / key, f"{what} {quoted(key)}", bound)
        if word in weights:
            (where / key).problem(f'{what} "{word}" is given twice; keep one')
        elif word:
            weights[word] = number
    return weights

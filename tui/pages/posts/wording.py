"""The words that posts share. The daily post is in tui.pages.daily.post."""

from tui.languages.words import Words


def heading(words: Words, room_name: str, subject: str) -> str:
    return f"{room_name or words('title')} · {subject}"

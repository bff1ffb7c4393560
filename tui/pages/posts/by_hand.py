"""The choices that post something now. They are offered only in a room that has an address."""

from collections.abc import Sequence

from tui.model.flow import Flow
from tui.model.page import Choice
from tui.pages.posts.wording import heading


def posting(flow: Flow, lines: Sequence[str], *, invites: bool = False, way_in: bool = True) -> list[Choice]:
    words, view = flow.words, flow.link.posts.view()

    async def post() -> None:
        await flow.link.posts.post(lines, invites=invites, way_in=way_in)
        flow.reassure(words("posts.on_its_way", service=view.service))

    return [Choice("post", words("posts.post", service=view.service), post)] if view.on else []


def invitation(flow: Flow) -> list[Choice]:
    words, room = flow.words, flow.update.room
    if room is None or room.locked:
        return []
    subject = words("posts.says.invite", name=words.name(room.you))
    return posting(flow, [heading(words, room.name, subject)], invites=True)

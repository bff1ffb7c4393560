"""The host's pages: giving, testing and removing the address."""

from functools import partial

from tui.model.flow import Flow
from tui.model.page import Choice, Entry, Page, numbered
from tui.model.posts import LONGEST_ADDRESS, PostsView
from tui.pages.icons import with_icons


def choices(flow: Flow) -> list[Choice]:
    """The way in from a menu."""
    words, view = flow.words, flow.link.posts.view()
    detail = words("posts.failing") if view.trouble else view.service
    return [Choice("posts", words("posts.title"), flow.open(_posts), detail)] if view.may_set_up else []


def alert(flow: Flow) -> list[Choice]:
    """For the pages that a host sees anyway, until they have mended or removed the address."""
    if not flow.link.posts.view().trouble:
        return []
    return [Choice("posts", flow.words("posts.alert"), flow.open(_posts), main=True)]


def _posts(flow: Flow) -> Page | None:
    words, link, view = flow.words, flow.link.posts, flow.link.posts.view()
    if not view.may_set_up:
        return None
    label = words("posts.replace" if view.on else "posts.add")
    listed = [Choice("posts_address", label, flow.open(_address), main=not view.on)]
    if view.on:
        including = partial(link.include_answers, included=not view.answers)
        listed[:0] = [
            Choice("posts_test", words("posts.test"), partial(_test, flow)),
            Choice("posts_answers", words("posts.answers"), including, ticked=view.answers),
        ]
    if view.service:
        remove = words("posts.remove" if view.on else "posts.do_without")
        act = flow.confirming(words("posts.remove_sure"), remove, link.remove_address, closes_all=False)
        listed.append(Choice("posts_remove", remove, act))
    text = [words("posts.about"), words("posts.about_answers" if view.answers else "posts.about_no_answers")]
    return Page(
        f"posts:{view.on}",
        words("posts.title"),
        _state(flow, view),
        text=text,
        choices=numbered(with_icons(listed)),
    )


def _state(flow: Flow, view: PostsView) -> str:
    words = flow.words
    if not view.trouble:
        return words("posts.on", service=view.service) if view.on else words("posts.none")
    state = words("posts.last_failed" if view.on else "posts.stopped", service=view.service)
    return f"{state} {words(f'refusal.posts.failed.{view.trouble}')}"


async def _test(flow: Flow) -> None:
    await flow.link.posts.test()
    flow.reassure(flow.words("posts.tested"))


def _address(flow: Flow) -> Page | None:
    words = flow.words

    async def submit(text: str) -> None:
        await flow.then_close(partial(flow.link.posts.set_address, text, words.language))()
        flow.reassure(words("posts.tested"))

    if not flow.link.posts.view().may_set_up:
        return None
    entry = Entry("posts_address", submit, words("posts.save"), LONGEST_ADDRESS + 1, masked=True, exact=True)
    return Page(
        "posts:address",
        words("posts.title"),
        words("posts.ask"),
        text=words.paragraphs("posts.where"),
        entry=entry,
    )

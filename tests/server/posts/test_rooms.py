"""What a room posts, and who may set that up."""

from dataclasses import replace

import pytest

from engine.actions import Refusal
from tests.inprocess import Blocking
from tests.server.daily.days import LISBON, seat, seen
from tests.server.posts.group import LINK
from tests.server.posts.services import SECRET
from tests.server.sessions.evening import play, start
from tui.languages.words import LANGUAGES, Words


async def test_the_host_pastes_an_address_which_a_test_confirms_and_nobody_sees_again(group, services):
    flow = group.players[0].flow
    page = await group.choose("menu", "this_room", "posts", "posts_address")
    assert page.entry.masked
    assert await flow.attempt(lambda: page.entry.submit(services.address("discord")))
    assert "This is a test" in services.texts[0]
    assert flow.page().prompt == "Posts go to Discord."
    shown = [flow.page().text, group.host.update(), group.host.posts.view(), group.hub.rooms[group.code].room]
    assert SECRET not in repr(shown) + group.players[0].text
    await group.choose("posts_test")
    assert len(services.posts) == 2
    assert (await group.choose("posts_remove", "yes")).prompt == "This room posts nowhere."
    group.store.scrub()
    assert not any(SECRET.encode() in file.read_bytes() for file in group.folder.glob("*.*"))


async def test_an_address_that_fails_its_test_changes_nothing(group, services):
    await group.connect("ntfy")
    with pytest.raises(Refusal, match=r"failed\.gone"):
        await group.host.posts.set_address(services.address("slack") + "typo", "en")
    assert group.store.read(group.code).memory.webhook.address == services.address("ntfy")
    assert (group.host.posts.view().trouble, group.troubles) == ("", [])


async def test_someone_with_the_absent_hosts_controls_cannot_touch_the_address(group, services):
    await group.connect()
    group.host.close()
    await group.wait()
    await group.wait(400)
    borrower = group.links[1]
    assert borrower.update().room.controller == seat(borrower)
    assert (await group.choose("menu", "this_room", who=1)).find("posts") is None
    for request in (
        borrower.posts.set_address(services.address("ntfy"), "en"),
        borrower.posts.test(),
        borrower.posts.remove_address(),
        borrower.posts.include_answers(included=True),
    ):
        with pytest.raises(Refusal, match="not_allowed"):
            await request
    assert services.requests == 0


async def test_the_host_alone_is_told_why_posts_stopped(group, services):
    await group.connect()
    services.answer(410, "channel_is_archived")
    await group.choose("invite", "post", who=1)
    await group.wait()
    assert group.players[2].flow.page().find("posts") is None
    assert (await group.choose("posts")).prompt.startswith("Posts to Slack have stopped. The service says")
    assert group.players[1].flow.page().find("post") is None


async def test_a_member_posts_the_invitation(group, services):
    assert (await group.choose("invite", who=1)).find("post") is None
    await group.connect()
    await group.choose("post", who=1)
    await group.wait()
    ways_in = f"{LINK}/{group.code}\nssh {group.code}@play.example.org"
    assert services.texts == [f"Parlour · Bo invites you to play.\n{ways_in}"]


async def test_a_member_posts_a_games_result(group, services):
    await group.connect()
    with group.without_waiting():
        play(group.parlour, start([Blocking(link) for link in group.links]))
    await group.hub.settled()
    shared = (await group.choose("share", who=2)).text
    await group.choose("post", who=2)
    await group.wait()
    assert "Profiler" in shared[0]
    assert [text.replace("\u200a", "").splitlines()[0] for text in services.texts] == [shared[0]]


async def test_each_turn_has_one_post_with_the_card_the_link_and_no_answer(group, services):
    await group.connect()
    await group.turn()
    question = Words().card(seen(group.host).today.cards[0].text)
    await group.play()
    await group.turn()
    await group.turn()
    await group.host.daily.switch_off()
    await group.wait()
    first, _, third = services.texts
    assert question in first and first.endswith(f"{LINK}/{group.code}")
    assert f"Now closed (Friday 15 January): {question}\n3 people answered. Right guesses: 6 of 6." in third
    assert "Ann" not in third


@pytest.mark.parametrize(
    ("game", "language"), list(zip(["caractere", "profiler"] * 2, LANGUAGES, strict=False))
)
async def test_answers_are_posted_only_for_cards_turned_after_the_host_chose_so(
    group, services, game, language
):
    await group.connect(language=language)
    await group.host.daily.switch_on(replace(LISBON, game=game))
    await group.host.posts.include_answers(included=True)
    for _ in range(3):
        await group.play()
        await group.wait()
        await group.turn()
    assert ["Ann" in text for text in services.texts] == [False, False, False, True]
    assert Words(language)("daily.todays_card") in services.texts[0]


async def test_unticking_answers_counts_for_the_open_cards_for_good(group, services):
    await group.connect()
    await group.host.posts.include_answers(included=True)
    await group.turn()
    assert seen(group.host).today.answers_posted
    await group.host.posts.include_answers(included=False)
    assert not seen(group.host).today.answers_posted
    await group.play()
    await group.host.posts.include_answers(included=True)
    await group.turn()
    await group.turn()
    assert "3 people answered" in services.texts[-1] and "Ann" not in services.texts[-1]


async def test_a_weeks_end_adds_its_result(group, services):
    await group.connect()
    await group.turn()
    await group.play()
    for _ in range(3):
        group.parlour.clock.set_forward += 7 * 86_400
        group.hub.scheduler.turn_what_is_due()
        await group.hub.settled()
        await group.wait()
    [post] = [text for text in services.texts if "The week of" in text]
    assert "shared the win" in post and all(name in post for name in ("Ann", "Bo", "Cy"))


async def test_a_waiting_post_goes_with_the_profile_that_it_may_name(group, services):
    await group.connect()
    await group.choose("invite", "post", who=1)
    await group.links[1].go_home()
    await group.links[1].erase_profile()
    await group.wait()
    assert (group.waiting, services.requests) == (0, 0)


async def test_no_post_gives_away_a_code_that_has_been_replaced(group, services):
    await group.connect()
    await group.host.daily.switch_on(LISBON)
    await group.host.moderation.replace_code()
    await group.turn()
    assert (services.requests, group.waiting, group.host.posts.view().on) == (0, 0, False)

"""Posting a moment from the scrapbook."""

import pytest

from tests.server.daily.days import seat
from tests.server.posts.group import LINK
from tests.server.scrapbook.book import fill


@pytest.mark.parametrize("invited", [False, True])
async def test_a_moments_post_holds_the_code_only_with_the_invitation(group, services, invited):
    await group.connect()
    fill(group.store, group.code, tuple(map(seat, group.links)), 0, 1, 1_800_000_000)
    await group.choose("scrapbook", "moments", "moment:1", "share_moment", who=1)
    await group.choose(*["add_invitation"] * invited, "post", who=1)
    await group.wait()
    [text] = services.texts
    assert "Who still owes everyone 0 euros?\nAnn said “Bo”. Only Bo knew!" in text
    assert (group.code in text, LINK in text) == (invited, invited)

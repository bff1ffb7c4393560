from dataclasses import replace

import pytest

from engine.bots import Personality
from engine.profiler.bot import opinion
from tests.engine.packs import card

PLAIN_BOT = Personality("plain", "Plain", ({}, {}), {})
KING = card("characters", "king", tags=("royal",), traits={"vain": 2})
PHRASE = card("phrases", "waves", traits={"vain": 1}, overrides={"royal": 4}, ratings={"king": -5})


@pytest.mark.parametrize(
    ("character", "rated"),
    [
        (KING, -5),
        (replace(KING, traits={}), -5),
        (replace(KING, id="queen"), 4),
        (replace(KING, id="peacock", tags=()), 2),
    ],
)
def test_a_rating_for_the_pair_comes_before_tags_and_tags_before_traits(character, rated):
    assert opinion(PLAIN_BOT, character, PHRASE, quirk=0) == rated

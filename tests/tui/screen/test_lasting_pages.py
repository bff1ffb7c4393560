"""The pages of a room that has been lived in, on a terminal of the usual size."""

import pytest

from tests.tui.browser.scenes import every_page
from tests.tui.screen.terminal import text_of
from tui.screen.frame import laid_out
from tui.screen.keyboard import Keyboard
from tui.screen.lines import width_of
from tui.screen.medium import SCREEN

# Lists that are as long as the room makes them.
MAY_SCROLL = ("daily-closed-card", "standings")


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "de"])
def test_each_shows_its_whole_prompt_and_only_long_lists_scroll(tmp_path, language):
    for name, visitor in every_page(tmp_path, "lasting", language):
        flow = visitor.flow
        flow.medium, flow.message = SCREEN, ""
        flow.rebuild()
        rows = laid_out(Keyboard(flow), 80, 24, None)
        text = " ".join(" ".join(text_of(rows)).split())
        assert len(rows) == 24 and max(map(width_of, rows)) <= 80, name
        assert all(word in text for word in flow.page().prompt.split()), name
        assert name in MAY_SCROLL or flow.words("more.below") not in text, name

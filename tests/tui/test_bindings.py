"""A key keeps its meaning while its choice stays on offer."""

from tui.keys import bindings
from tui.model.page import Choice, Page, Table


def test_turning_a_page_back_does_not_take_bravos_key():
    back, bravo = Choice("previous_page", "", print), Choice("bravo", "", print)
    assert bindings(Page("list", "", commands=[back])) == {"previous_page": "b"}
    review = Page("review", "", commands=[back], table=Table(reactions=[bravo]))
    assert bindings(review) == {"bravo": "b", "previous_page": "u"}

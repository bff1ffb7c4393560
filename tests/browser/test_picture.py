"""A kept moment as a picture."""

import pytest
from PIL import Image

from tests.browser.gallery import open_page, pages_of, show
from tui.browser.drawing import draw
from tui.model.figures import Postcard
from tui.model.people import Person

pytestmark = pytest.mark.slow

SHORT = Postcard(
    "Friday", "Who owes Dev 40 euros?", Person("1", "Finn", "F", 5), "Only Dev knew.", picture=True
)
LONG = SHORT._replace(text="W" * 140, line="and so on " * 20, quote="ever so long " * 16, footer="By Ben")


def showing(chromium, postcard):
    page = open_page(chromium, "phone")
    show(page, pages_of("usual", "en")["share"])
    show(page, {"order": {"lead": ["card"]}, "parts": {"lead": {"card": draw("Postcard", "en", postcard)}}})
    return page


@pytest.mark.parametrize("postcard", [SHORT, LONG], ids=["short", "long"])
def test_the_picture_is_square_and_keeps_its_words_inside_the_margins(chromium, postcard):
    page = showing(chromium, postcard)
    with page.expect_download() as download:
        page.locator("[data-picture=save]").click()
    assert download.value.suggested_filename == "parlour.png"
    picture = Image.open(download.value.path())
    assert picture.size == (1080, 1080)
    left, top, right, bottom = picture.convert("L").point(lambda grey: grey > 150).getbbox()
    assert min(left, top, 1080 - right, 1080 - bottom) > 50
    assert right - left > 900


def test_the_share_sheet_gets_the_picture_alone_and_during_the_tap(chromium):
    page = showing(chromium, SHORT)
    page.evaluate("""() => {
      document.documentElement.dataset.sharesFiles = "";
      navigator.share = async (data) => { shared = [event?.type, Object.keys(data), data.files[0].type]; };
    }""")
    page.locator("[data-picture=share]").click()
    assert page.evaluate("shared") == ["click", ["files"], "image/png"]

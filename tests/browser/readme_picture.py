"""Takes the README's picture of the pages on a phone: python -m tests.browser.readme_picture"""

from io import BytesIO

from PIL import Image, ImageDraw

from tests.browser.gallery import SIZES, open_chromium, open_page, pages_of, show
from tests.processes import ROOT

PAGES = ("profiler-voting-asked", "profiler-debrief-good", "caractere-truth-ego", "caractere-over")
GAP, CORNER = 20, 22


def main():
    width, height = SIZES["phone"]
    sheet = Image.new("RGBA", (len(PAGES) * (width + GAP) - GAP, height))
    rounded = Image.new("L", (4 * width, 4 * height))
    ImageDraw.Draw(rounded).rounded_rectangle((0, 0, *rounded.size), 4 * CORNER, fill=255)
    with open_chromium() as browser:
        for at, name in enumerate(PAGES):
            page = open_page(browser, "phone")
            show(page, pages_of("usual", "en")[name])
            phone = Image.open(BytesIO(page.screenshot())).convert("RGBA")
            phone.putalpha(rounded.reduce(4))
            sheet.paste(phone, (at * (width + GAP), 0))
    sheet.save(ROOT / "docs" / "pictures" / "phone.png", optimize=True)


if __name__ == "__main__":
    main()

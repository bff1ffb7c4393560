"""Takes the picture of the daily card on a phone: python -m tests.browser.daily_picture"""

import time
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image

from engine.daily.playing import Move
from engine.daily.schedule import Schedule
from server.doors.ssh.hostkey import host_key
from tests.browser.gallery import open_chromium
from tests.browser.phone import Phone
from tests.inprocess import HandClock, Parlour
from tests.processes import ROOT, Server
from tests.server.daily.days import daily, do_task, seat, wake_at
from tests.server.sessions.evening import code, visit

DAY, GAP = 24 * 3600, 20


def write_room(folder):
    """Four friends have played for three days. Gives its code."""
    began, chance = time.time() - 2 * DAY, Random(3)
    host_key(folder)
    parlour = Parlour(folder, clock=HandClock(began))
    host = visit(parlour, "Ana")
    host.new_room("en")
    room = code(host)
    links = [host, *(visit(parlour, name, room) for name in ("Ben", "Cléo", "Dev"))]
    daily(host).switch_on(Schedule(tuple(range(7)), zone="Europe/Lisbon"))
    for day in range(3):
        wake_at(parlour, began + day * DAY)
        for link in links:
            while move := do_task(link, lambda task: chance.choice(task.choices)):
                if move.kind == "answer":
                    daily(link).play(seat(link), Move("explain", move.number, ("And I would do it again.",)))
    parlour.crash()
    return room


def visit_in_pictures(phone):
    def shot():
        return Image.open(BytesIO(phone.page.screenshot()))

    yield shot()
    phone.answers(2)
    yield shot()
    while not phone.page.locator('[data-choice="daily_share"]').count():
        if onward := [
            one for one in ("continue", "done") if phone.page.locator(f'[data-choice="{one}"]').count()
        ]:
            phone.tap(*onward)
        else:
            phone.answers(2)
    yield shot()


def main():
    with TemporaryDirectory() as name, open_chromium() as browser:
        room = write_room(Path(name, "data"))
        server = Server(Path(name, "data"), seed=None, web_port=0)
        try:
            phone = Phone(browser, f"{server.url}/{room}", "Emi", color_scheme="dark").gives_name()
            shots = list(visit_in_pictures(phone))
        finally:
            server.stop()
    width, height = shots[0].size
    sheet = Image.new("RGBA", (len(shots) * (width + GAP) - GAP, height))
    for at, shot in enumerate(shots):
        sheet.paste(shot, (at * (width + GAP), 0))
    sheet.save(ROOT / "docs" / "pictures" / "daily.png", optimize=True)


if __name__ == "__main__":
    main()

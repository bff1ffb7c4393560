"""One person on several browsers, over HTTPS through Caddy. The second is Chromium, and then WebKit."""

import pytest

from tests.browser.webkit import WebKitPhone

pytestmark = pytest.mark.slow


@pytest.fixture
def address(behind_caddy):
    return behind_caddy[1]


@pytest.fixture
def open_chromium_phone(open_phone):
    return lambda address, name="Ana": open_phone(address, name, ignore_https_errors=True)


@pytest.fixture(params=["chromium", "webkit"])
def open_other(request, open_chromium_phone, free_port, tmp_path):
    def open_webkit(address, name="Ana"):
        phone = WebKitPhone(address, name, free_port(), tmp_path)
        request.addfinalizer(phone.close)
        return phone

    return open_webkit if request.param == "webkit" else open_chromium_phone


def private_link(phone, *choice_ids):
    phone.tap("menu", "you", *choice_ids)
    link = phone.text_of(".way.link code")
    assert "#" in link
    return link


def is_seated_as(phone, name):
    phone.reads(name, ".guests .you")


def test_a_link_makes_a_second_cookie_jar_the_same_person(address, open_chromium_phone, open_other):
    in_chat_app = open_chromium_phone(address).opens_room()
    room, link = in_chat_app.address, private_link(in_chat_app, "link_device")
    code = link.partition("#")[2]

    other = open_other(link)
    other.sees("linking.prompt", name="Ana")
    assert code not in other.address
    other.reloads()
    other.tap("mine")
    is_seated_as(other, "Ana")
    assert code not in other.address + other.stored()

    other.goes_to(address)
    is_seated_as(other, "Ana")
    assert other.address == room
    open_chromium_phone(link, "Eve").sees("door.name")


def test_with_its_cookies_lost_a_browser_gets_back_in_by_the_saved_link(address, open_other):
    ana = open_other(address).opens_room()
    room, link = ana.address, private_link(ana, "way_back", "yes")
    ana.loses_cookies()
    ana.goes_to(room)
    ana.sees("door.name")
    ana.goes_to(link)
    ana.tap("mine")
    is_seated_as(ana, "Ana")


def test_with_its_cookies_lost_a_browser_knocks_and_waits_through_a_reload(
    address, open_chromium_phone, open_other
):
    ben = open_chromium_phone(address, "Ben").opens_room()
    ana = open_other(ben.address).gives_name()
    ana.loses_cookies()
    ana.goes_to(ben.address)
    ana.gives_name().tap("knock")
    ana.reloads()
    ana.sees("claim.waits")
    ben.tap("let_in", "yes")
    is_seated_as(ana, "Ana")


def test_a_borrowed_browser_keeps_the_seat_for_its_tab_and_is_then_its_owners_again(
    address, open_chromium_phone, open_other
):
    ana = open_chromium_phone(address).opens_room()
    room = ana.address
    laptop = open_other(room, "Omar").gives_name()
    laptop.goes_to(private_link(ana, "link_device"))
    laptop.tap("borrowed")
    is_seated_as(laptop, "Ana")
    laptop.reloads()
    is_seated_as(laptop, "Ana")

    laptop.opens_new_tab(room)
    is_seated_as(laptop, "Omar")


@pytest.mark.parametrize("from_the_new_one", [True, False])
def test_erasing_from_either_browser_erases_both(address, open_chromium_phone, open_other, from_the_new_one):
    ben = open_chromium_phone(address, "Ben").opens_room()
    old = open_chromium_phone(ben.address).gives_name()
    new = open_other(private_link(old, "link_device"))
    new.tap("mine")
    is_seated_as(new, "Ana")
    new.tap("menu", "home")
    old.goes_to(address)
    is_seated_as(old, "Ana")
    old.tap("menu", "home")

    eraser, other = (new, old) if from_the_new_one else (old, new)
    eraser.tap("profile", "erase", "yes")
    eraser.sees("closed.erased", "#outside")
    other.sees("closed.erased_elsewhere", "#outside")
    for phone in (old, new):
        phone.goes_to(address)
        phone.sees("door.name")
    assert "Ana" not in ben.text_of(".guests")

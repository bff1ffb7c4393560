"""The pages on which a device is linked or borrowed."""

import pytest

from tests.inprocess import finish


@pytest.fixture
def omars_laptop(parlour):
    """Ana has typed her link code on it."""
    ana = parlour.arrive("Ana", key="Ana").type("nmiv")
    return parlour.arrive("Omar", key="Omar").type(f"nmgj{ana.link.update().link_code}\r")


@pytest.mark.parametrize(("key", "warning"), [("2", "can't be undone"), ("3", "Unless Omar has")])
def test_one_key_neither_merges_nor_signs_out_a_devices_owner(omars_laptop, key, warning):
    assert warning in " ".join(omars_laptop.type(key).text.split())
    assert omars_laptop.link.update().name == "Omar"
    assert omars_laptop.type("y").link.update().name == "Ana"


def test_a_borrowed_terminal_is_not_offered_a_home_without_its_seat(omars_laptop):
    menu = omars_laptop.type("1m").page
    assert menu.find("you") and not menu.find("home")


def test_a_new_way_back_is_shown_even_if_its_page_closed_while_it_was_saved(parlour):
    ana = parlour.arrive("Ana", key="Ana").type("nk")
    make = ana.page.find("yes").act
    ana.flow.dialogs.clear()
    finish(ana.flow.attempt(make))
    assert "shown only once" in ana.text

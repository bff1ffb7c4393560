"""People, their devices, and the lists of rooms that are read without loading any."""

from dataclasses import replace

import pytest

from engine.room.roster import Member
from engine.room.state import Room
from server.store.people import KnownDevice, Person, new_person_id
from tests.server.sessions.evening import on_disk

ANA = Person("id-ana", "Anastasia", {"theme": "light"}, 5, "link-hash")
PHONE, LAPTOP = KnownDevice("cookie:a", ANA.id, "browser", 9), KnownDevice("SHA256:a", ANA.id, "ssh", 7, "ok")


@pytest.fixture
def store(parlour):
    parlour.store.save_person(ANA, LAPTOP, PHONE)
    return parlour.store


def test_a_person_is_found_by_id_by_each_device_and_by_their_link(store):
    assert store.person(ANA.id) == store.person_of(PHONE.key) == store.person_of(LAPTOP.key) == ANA
    assert store.person_by_way_back("link-hash") == ANA
    assert store.devices_of(ANA.id) == [PHONE, LAPTOP]


def test_no_link_and_no_id_opens_somebody_by_accident(store):
    store.save_person(Person(new_person_id(), "Bo"))
    assert store.person_by_way_back("") is store.person_of(ANA.id) is store.person(PHONE.key) is None


def test_a_device_belongs_to_one_person_at_a_time(store):
    bo = Person("id-bo", "Bo")
    store.save_person(bo, replace(PHONE, person=bo.id))
    assert (store.person_of(PHONE.key), store.devices_of(ANA.id)) == (bo, [LAPTOP])


def test_what_is_deleted_leaves_the_disk(parlour, store):
    store.delete_device(PHONE.key)
    assert store.devices_of(ANA.id) == [LAPTOP] and PHONE.key.encode() not in on_disk(parlour.folder)
    store.delete_person(ANA.id)
    data = on_disk(parlour.folder)
    assert not [text for text in (ANA.id, ANA.name, ANA.way_back, LAPTOP.key) if text.encode() in data]


def test_someone_in_no_room_expires_with_their_devices(store):
    store.expire_leftovers(ANA.visited)
    assert store.person(ANA.id) == ANA
    store.expire_leftovers(ANA.visited + 1)
    assert store.person(ANA.id) is store.device(PHONE.key) is None


def test_writes_inside_one_writing_happen_together_or_not_at_all(store):
    with pytest.raises(KeyError), store.writing():
        store.delete_device(PHONE.key)
        raise KeyError
    assert store.device(PHONE.key) == PHONE


def test_rooms_are_listed_and_counted_from_their_columns_alone(store):
    members = (Member("s1", "Ana", keys=(ANA.id,)),)
    for code, visited, name in (("BBBBBB", 2, "Ours"), ("CCCCCC", 3, ""), ("DDDDDD", 1, "")):
        store.save(Room(code, visited, members=members, host="s1", name=name, opener=f"net{name}"), None)
    store._db.execute("UPDATE rooms SET room = ''")
    assert [(one.code, one.name, one.lasting, one.names) for one in store.summaries(ANA.id, latest=2)] == [
        ("CCCCCC", "", False, ("Ana",)),
        ("BBBBBB", "Ours", True, ("Ana",)),
    ]
    assert store.unvisited(3, lasting=False) == ["DDDDDD"]
    assert [store.count_opened_by(opener) for opener in ("net", "netOurs", "other")] == [2, 1, 0]

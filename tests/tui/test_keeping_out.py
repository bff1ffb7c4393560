"""What a host is told about keeping someone out."""

from tests.server.sessions.evening import notice, visit
from tests.tui.plain.listener import gather, t


def test_a_host_is_told_that_new_shared_screens_are_shut_out_too_and_is_offered_the_cure(parlour):
    ana, ben, _ = gather(parlour, "Ana", "Ben", "Cy")
    asked = " ".join(ana.choose("key.menu", "menu.people", "Cy", "players.keep_out"))
    assert "shared screen" in asked and t("menu.this_room") in asked
    ana.choose("players.keep_out", "moderation.writings_no")
    assert notice(visit(parlour, code=ana.room.code, screen=True)) == "refusal.room_guarded"
    for person in (ana, ben):
        assert t("moderation.screens_guarded") in person.choose("key.menu", "menu.this_room", "screens.title")
    assert t("moderation.open_door") not in ben.offers().values()
    ana.choose("moderation.open_door")
    assert t("moderation.screens_guarded") not in ben.type("look")
    assert visit(parlour, code=ana.room.code, screen=True).update().shared_screen

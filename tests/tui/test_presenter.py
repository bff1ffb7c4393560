"""What the people at a table share, and what they must not."""

from tui.languages.words import Words
from tui.model.presenter import RoomPresenter, cached_per_room


def looking(*players):
    for player in players:
        assert player.page
    return [player.flow.presenter for player in players]


def test_a_table_has_one_presenter_for_each_language_until_someone_comes(parlour):
    ana, tom, li = parlour.gather("Ana", "Tom", "Li")
    zoe = parlour.arrive("Zoë", ana.room.code, LANG="fr_FR")
    ana.type("s")
    first, second, french = looking(ana, tom, zoe)
    assert first is second
    assert (first.words.language, french.words.language) == ("en", "fr")
    li.type("\r")
    assert looking(ana) == [first]
    parlour.arrive("Sam", ana.room.code)
    (later,) = looking(ana)
    assert "Sam" in later.words.names.values()


def test_a_shared_part_is_built_once_for_equal_arguments_and_few_are_kept():
    built, presenter = [], RoomPresenter(Words(), ())
    presenter.size = 2

    @cached_per_room
    def part(presenter, votes, *, secret=None):
        built.append(secret)
        return [votes, secret]

    assert part(presenter, {"a": 1}) is part(presenter, {"a": 1})
    assert part(presenter, {"a": 1}, secret=3) == [{"a": 1}, 3]
    assert part(presenter, {"a": 1}) == [{"a": 1}, None]
    assert built == [None, 3]
    for secret in range(50):
        part(presenter, {}, secret=secret)
    assert [len(kept) for kept in presenter.made.values()] == [3]


def test_good_news_from_the_lobby_does_not_follow_a_player_into_the_game(parlour):
    ana, tom = parlour.gather("Ana", "Tom")
    tom.flow.reassure("Your card is in the pile.")
    assert "in the pile" in tom.text
    ana.type("s")
    assert tom.room.stage == "playing"
    assert "in the pile" not in tom.text

import pytest

from tui.model.people import letters


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (("Ana", "Ben"), ("A", "B")),
        (("Alice", "Amir", "Anna"), ("Al", "Am", "An")),
        (("Al", "Alice"), ("Al", "Ali")),
        (("Christine", "Christophe", "Cy"), ("C1", "C2", "Cy")),
        (("Zoé", "Zoe Li"), ("Zoé", "Zoe")),
        (("李小龙", "प्रिया", "👍🏽Sam"), ("李", "प्", "👍🏽")),
    ],
)
def test_a_persons_letters_start_their_own_name_and_are_nobody_elses(names, expected):
    assert letters(names) == expected

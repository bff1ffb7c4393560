import dataclasses
from functools import cached_property

import pytest

from engine.frozen import replace


@dataclasses.dataclass(frozen=True)
class Score:
    points: int
    name: str = "Ana"

    @cached_property
    def doubled(self):
        return 2 * self.points


@dataclasses.dataclass(frozen=True)
class Checked:
    points: int

    def __post_init__(self):
        if self.points < 0:
            raise ValueError("negative")


def test_a_copy_differs_only_as_asked_and_forgets_what_was_cached():
    original = Score(1, "Tom")
    assert original.doubled == 2
    copy = replace(original, points=5)
    assert (copy, copy.doubled) == (Score(5, "Tom"), 10)
    assert (original, original.doubled) == (Score(1, "Tom"), 2)


def test_an_unknown_field_and_a_classs_own_check_still_raise():
    with pytest.raises(TypeError):
        replace(Score(1), doubled=3)
    with pytest.raises(ValueError, match="negative"):
        replace(Checked(1), points=-1)

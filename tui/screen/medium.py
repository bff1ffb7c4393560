"""What pages may know of the full screen."""

from tui.model.medium import Medium

SCREEN = Medium(
    "screen", ("language", "theme", "colours", "characters", "motion", "bell", "mouse"), copies=True
)

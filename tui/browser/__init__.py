"""Pages as HTML. The script only patches them in, so every rule and word stays on the server."""

from tui.model.medium import Medium

BROWSER = Medium(
    "browser",
    ("language", "theme", "motion", "bell", "sound"),
    copies=True,
    downloads=True,
    follows_device=("theme", "motion"),
)

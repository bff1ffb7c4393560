"""A question such as "Would you rather", which lists keep apart from its two options."""

import re
from collections.abc import Sequence

# How one opens in each language, and how it goes on.
_FORMS = {
    r"would you rather": "{} {} or {}?",
    r"tu préf[èé]re(?:rai)?s|préf[èé]re(?:rai)?s-tu|préf[èé]r(?:eri)?ez-vous": "{} {} ou {} ?",
    r"würdest du (?:lieber|eher)": "{} {} oder {}?",
    r"¿?(?:qué )?(?:prefieres|preferirías)": "{} {} o {}?",
}
_OR = re.compile(r"(?i) (?:or|ou|oder|o) ")


def lacks_options(text: str) -> str | None:
    """If this is such a question without its options, the form that takes them."""
    form = next((form for start, form in _FORMS.items() if re.match(start, text, re.IGNORECASE)), None)
    return None if _OR.search(text) else form


def whole_dilemma(opening: str, options: Sequence[str]) -> str | None:
    """None unless this is an opening and its two options."""
    form = lacks_options(opening) if len(options) == 2 else None
    return form.format(*(part.strip(" .…?:") for part in (opening, *options))) if form else None

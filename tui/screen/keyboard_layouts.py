"""Keyboards other than the US one. A key does what the key in its place would."""

import unicodedata

_AZERTY = dict(zip("&é\"'(-è_çà§!", "123456789068", strict=True))
_CYRILLIC = dict(zip("йцукенгшщзфывапролдячсмитьіў", "qwertyuiopasdfghjklzxcvbnmso", strict=True))
_GREEK = dict(zip("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm", strict=True))
_BY_PLACE = _AZERTY | _CYRILLIC | _GREEK


def us_key(character: str) -> str:
    return _BY_PLACE.get(character.lower(), character.lower())


def of_another_script(character: str) -> bool:
    return unicodedata.category(character[0])[0] in "LM" and "LATIN" not in unicodedata.name(character[0], "")

"""What other people call their columns, keys and sections, in the languages that Parlour speaks."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from decks.format.vocabulary import plain
from engine.cards import ANY_LANGUAGE

Role = Literal["question", "name", "text", "title", "about", "choice", "aside"]


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Without accents, and in the singular unless the plural takes more than an s.
_ROLES: dict[Role, frozenset[str]] = {
    "question": _words("question q prompt icebreaker starter frage fragen eisbrecher pregunta rompehielos"),
    "name": _words(
        "name character person people celebrity celebrities hero heroes superhero superheroes member nom "
        "personnage personne personnalite namen figur figuren charakter charaktere personen nombre "
        "personaje persona"
    ),
    "text": _words(
        "text content card item entry entries phrase sentence statement body texte contenu carte enonce "
        "inhalt karte karten satz satze aussage texto contenido carta tarjeta frase enunciado"
    ),
    "title": _words("title label topic titre libelle titel titulo"),
    "about": _words(
        "about description desc bio biography summary blurb knownfor biographie resume apropos "
        "beschreibung descripcion biografia resumen"
    ),
    "choice": _words(
        "choice option answer choix reponse antwort antworten auswahl optionen opcion opciones respuesta"
    ),
    "aside": _words(
        "id uid uuid key no nr num number numero nummer index slug category categories categorie "
        "kategorie kategorien categoria type typ tipo kind tag theme thema themen tema group groupe "
        "gruppe grupo section level niveau nivel difficulty rating language lang langue sprache idioma "
        "locale author auteur autor autoren contributor maintainer source quelle quellen fuente credit "
        "license licence url link href image img photo icon emoji color colour date created updated at "
        "version keyword meta metadata note comment gender genre status count rule instruction reference "
        "alias aliases schema setting config dependencies var column header intro introduction"
    ),
}
_FILLERS = _words(
    "the a of its your our my all to ask list full display ice breaker conversation interview la le les de "
    "du des liste complet die der el los las del lista completo"
)
_LANGUAGES = {
    **{code: code for code in _words("en fr de es it pt nl pl ru sv da fi tr cs ja zh ko ar uk")},
    **dict.fromkeys(_words("english anglais englisch ingles"), "en"),
    **dict.fromkeys(_words("french francais franzosisch frances"), "fr"),
    **dict.fromkeys(_words("german deutsch allemand aleman"), "de"),
    **dict.fromkeys(_words("spanish espanol espagnol spanisch"), "es"),
}
_NAME_PARTS = {
    "first": _words("firstname namefirst givenname forename prenom vorname"),
    "last": _words("lastname namelast surname familyname nom nachname apellido apellidos"),
}
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4"}
_FIRST, _SECOND = (
    _words("first premier premiere erste primera"),
    _words("second seconde deuxieme zweite segunda"),
)
_WORD = re.compile(r"[A-Z]+(?![^\W\d_A-Z])|[^\W\d_][^\W\d_A-Z]*|\d+")
_CONTENTS = re.compile(
    r"(?:tableof)?contents?$|toc$|index$|sommaire|tabledesmatieres|inhalt(?:sverzeichnis)?$|indice$"
)
_ABOUT_A_PROGRAM = re.compile(
    r"install(?:$|ation|ing)|usage$|gettingstarted|quickstart|setup$|requirements|prerequisites|techstack|builtwith|"
    r"changelog|roadmap|api$"
)
_ABOUT_A_LIST = re.compile(
    r"contribut|(?:howto|wantto)(?:contrib|play|use|add|help)|licen[cs]e|credits?$|acknowledg|thanks|"
    r"(?:other|further)?(?:references?|resources?|links?|reading|sources?)$|faq$|frequentlyasked|"
    r"authors?$|features$|todo$|todolist|seealso|rules$|instructions$|readme$|scores?$|"
    r"remerciements|regles(?:dujeu)?$|liens$|quellen$|lizenz|(?:spiel)?regeln$|mitwirken|"
    r"fuentes$|licencia|creditos|reglas(?:deljuego)?$|enlaces$"
)
_MAX_HEADING = 60


class Heading(NamedTuple):
    """`number` tells one choice from the next."""

    role: Role
    language: str = ANY_LANGUAGE
    number: str = ""


def heading_of(cell: str) -> Heading | None:
    return _heading_of(cell) if len(cell) <= _MAX_HEADING and "?" not in cell else None


@lru_cache(maxsize=1024)
def _heading_of(cell: str) -> Heading | None:
    words = [plain(word) for word in _WORD.findall(cell)]
    if not words:
        return Heading("aside") if cell.strip() == "#" else None
    if role := _role("".join(words)):
        return Heading(role)
    language = _LANGUAGES[words.pop()] if words[-1] in _LANGUAGES else ANY_LANGUAGE
    if not words:
        return Heading("text", language)
    if words == ["name", "alias"]:
        return Heading("name")
    if len(words) == 2:
        if words[0] in _FIRST | _SECOND:
            words = [words[1], "1" if words[0] in _FIRST else "2"]
        words[1] = _NUMBERS.get(words[1], words[1])
    if re.fullmatch("[1-9a-f]", words[-1]) and [_role(word) for word in words[:-1]] in ([], ["choice"]):
        is_choice = len(words) > 1 or words[0].isalpha()
        return Heading("choice", language, words[-1]) if is_choice else None
    words = ["icebreaker" if word in ("breaker", "breakers") else word for word in words]
    roles = [_role(word) for word in words if word not in _FILLERS]
    # "Question id" is an id, and "Character description" a description.
    if roles and (roles[-1] == "aside" or ("aside" in roles and None not in roles)):
        return Heading("aside")
    if None in roles:
        return None
    order: tuple[Role, ...] = ("choice", "about", "question", "name", "text", "title")
    return next((Heading(role, language) for role in order if role in roles), None)


def _role(word: str) -> Role | None:
    singular = word.removesuffix("s")
    return next((role for role, words in _ROLES.items() if word in words or singular in words), None)


def role_of(cell: str) -> Role | None:
    heading = heading_of(cell)
    return heading.role if heading else None


def names_cards(cell: str) -> bool:
    return role_of(cell) in ("question", "name", "text")


def is_list_heading(line: str) -> bool:
    """ "Hero" heads a list, but "A hero" is in one, and so is "Q"."""
    is_a_card = len(line) <= 2 or re.match(r"(?i)(?:a|an|the|my|la|le|el|die|der) |.*[,;|\t]", line[:99])
    return names_cards(line) and not is_a_card


def part_of_a_name(cell: str) -> str | None:
    return next((part for part, words in _NAME_PARTS.items() if _letters(cell) in words), None)


def is_language(key: str) -> bool:
    return re.split("[-_]", plain(key))[0] in _LANGUAGES and (len(key) <= 5 or key.isalpha())


def is_about_the_list(section: str) -> bool:
    """Whether a section is one such as "Contents" or "License"."""
    return is_contents(section) or is_about_a_program(section) or bool(_ABOUT_A_LIST.match(_letters(section)))


def is_contents(section: str) -> bool:
    return bool(_CONTENTS.match(_letters(section)))


def is_about_a_program(section: str) -> bool:
    return bool(_ABOUT_A_PROGRAM.match(_letters(section)))


def _letters(heading: str) -> str:
    return "".join(filter(str.isalpha, plain(heading)))

import random
import subprocess
import sys

import pytest

from decks.library import load_library
from decks.source.encoding import decode, decode_as

TEXT = "« Un café », dit-elle\nL’œuf à 2 €\n".replace(" »", "\u00a0»")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_every_usual_encoding_and_line_end_gives_the_same_text(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding)) == TEXT


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_unmarked_utf16_is_recognised_in_other_scripts(encoding):
    text = "灯台守の古い猫\n結婚式の司会者\n"
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "data",
    [b"PK\x03\x04\x14\x00", b"\xd0\xcf\x11\xe0", b"%PDF-1.7", bytes(range(256)), bytes(64)],
)
def test_a_binary_file_is_refused_with_how_to_save_it(data):
    with pytest.raises(ValueError, match="CSV UTF-8"):
        decode(data)


def test_a_stray_zero_byte_is_refused_and_not_read_as_utf16():
    with pytest.raises(ValueError, match="binary") as raised:
        decode(b"Who naps?\nWho sings?\x00\nWho hums?\n")
    assert raised.value.line == 2


LISTS = {
    "cs": (
        "cp1250",
        "Kdo zpívá ve sprše?|Kdo přijde vždycky pozdě?|Kdo by snědl poslední řízek?|"
        "Babiččin kocour|Unavený průvodčí|Kdo nejdéle vybírá večeři?|Leoš Janáček|"
        "Vodník z rybníka|Kdo ztrácí klíče?|Učitelka zeměpisu",
    ),
    "pl": (
        "cp1250",
        "Kto śpiewa pod prysznicem?|Kto zawsze się spóźnia?|Kto zjadłby ostatnie ciastko?|"
        "Zmęczony konduktor|Sąsiadka z parteru|Kto gubi rękawiczki?|Mikołaj Kopernik|"
        "Smok wawelski w urlopie|Kto najdłużej śpi?|Żółw dziadka",
    ),
    "hu": (
        "cp1250",
        "Ki énekel a zuhany alatt?|Ki késik el először?|Ki főzi a legjobb gulyást?|"
        "Egy fáradt kalauz|A szomszéd nagynénje|Ki veszíti el a kesztyűjét?|Petőfi Sándor|"
        "Egy öreg tűzoltó|Ki alszik a legtovább?|A hétfejű sárkány",
    ),
    "tr": (
        "cp1254",
        "Kim duşta şarkı söyler?|Kim hep geç kalır?|Son böreği kim yer?|"
        "Yorgun bir kaptan|Komşunun kedisi|Kim anahtarını kaybeder?|Barış Manço|"
        "Yaşlı bir balıkçı|En çok kim uyur?|İstanbullu simitçi",
    ),
    "ru": (
        "cp1251",
        "Кто поёт в душе?|Кто всегда опаздывает?|Кто съест последний пирожок?|"
        "Усталый проводник|Соседский кот|Кто теряет ключи?|Антон Чехов|"
        "Старый рыбак|Кто дольше всех спит?|Баба-яга",
    ),
}


@pytest.mark.parametrize("language", LISTS)
def test_a_short_list_in_its_countrys_windows_encoding_is_read_and_named(language):
    encoding, cards = LISTS[language]
    text = cards.replace("|", "\n")
    assert decode_as(text.encode(encoding), None) == (text, encoding.replace("cp", "Windows-"))


def test_one_accent_at_the_end_of_a_long_file_counts():
    text = "Who naps at noon?\n" * 20_000 + "Who hums in a café?"
    assert decode(text.encode()) == text


def test_nearly_every_short_list_of_our_own_cards_is_read_rightly():
    cards = [card for deck in load_library(None).decks for card in deck.cards]
    rng, right = random.Random(1), []
    for language in ("en", "fr", "de", "es"):
        for _ in range(30):
            text = "\n".join(card.text.get(language, "") for card in rng.sample(cards, 5))
            for encoding in ("utf-8", "utf-16", "cp1252", "mac-roman"):
                data = text.encode(encoding, "ignore")
                right.append(decode(data) == data.decode(encoding))
    assert sum(right) >= 0.99 * len(right)


def test_the_built_in_decks_load_without_the_detector_and_its_memory():
    program = "import sys, decks.library as l; l.load_library(None); sys.exit('chardet' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0

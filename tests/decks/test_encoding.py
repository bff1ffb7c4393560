import random
import subprocess
import sys

import pytest

from decks.library import load_library
from decks.source.encoding import UnsureError, decode, decode_surely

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
    assert decode_surely(text.encode(encoding)) == (text, encoding.replace("cp", "Windows-"))


OTHER_LISTS = {
    "shift_jis": "いつも遅刻するのは誰？|灯台守の古い猫|結婚式の司会者|疲れた車掌さん|年老いた漁師",
    "gbk": "谁总是迟到？|灯塔里的老猫|婚礼主持人|疲惫的列车员|老渔夫",
    "big5": "誰總是遲到？|燈塔裡的老貓|婚禮主持人|疲憊的列車員|老漁夫",
    "cp949": "누가 항상 늦나요?|등대지기의 늙은 고양이|결혼식 사회자|피곤한 차장|늙은 어부",
    "cp1253": "Ποιος αργεί πάντα;|Ένας κουρασμένος οδηγός|Η γάτα του γείτονα|Ένας γέρος ψαράς",
    "cp1255": "מי שר במקלחת?|מי תמיד מאחר?|נהג עייף|החתול של השכן|דייג זקן",
    "cp1256": "من يغني في الحمام؟|من يتأخر دائما؟|سائق متعب|قطة الجيران|صياد عجوز",
    "koi8_r": LISTS["ru"][1],
    "iso8859_2": LISTS["pl"][1],
}


@pytest.mark.parametrize("encoding", OTHER_LISTS)
def test_so_is_one_in_another_script_or_an_older_encoding(encoding):
    text = OTHER_LISTS[encoding].replace("|", "\n")
    assert decode_surely(text.encode(encoding)).text == text


def read_or_asked(data):
    try:
        return decode_surely(data).text
    except UnsureError:
        return None


@pytest.mark.parametrize("name", ["Beyoncé", "Dvořák", "Wałęsa", "Erdoğan", "Gaudí", "Miloš", "A €5 coin"])
def test_a_list_with_an_accent_or_two_is_read_rightly_or_asked_about(name):
    text = f"A tired baker\nThe woman next door\n{name}"
    assert read_or_asked(text.encode()) == text
    for encoding in ("cp1250", "cp1252", "cp1254", "cp850", "mac-roman"):
        data = text.encode(encoding, "ignore")
        assert read_or_asked(data) in (data.decode(encoding), None)


@pytest.mark.parametrize("name", ["Beyoncé", "A café owner", "Frau Müller", "Un chat âgé"])
def test_nothing_is_asked_when_every_other_reading_is_garbled(name):
    text = f"A tired baker\nThe woman next door\n{name}"
    assert read_or_asked(text.encode("cp1252")) == text


def test_a_deck_with_unsure_accents_is_refused_and_a_comment_in_a_config_is_not(tmp_path):
    data = 'characters = ["A tired baker", "Beyoncé"]'.encode("mac-roman")
    (tmp_path / "ours.toml").write_bytes(data)
    (problem,) = load_library(tmp_path).problems
    assert problem.message.endswith("; save it as UTF-8")
    assert decode(b"# Beyonc\x8e\nport = 22").endswith("port = 22")


def test_ascii_that_looks_like_an_escape_stays_as_it_is():
    assert decode_surely(b"Types +AGk- and ~{<:Ky~}") == ("Types +AGk- and ~{<:Ky~}", "ASCII")


def test_one_accent_at_the_end_of_a_long_file_counts():
    text = "Who naps at noon?\n" * 20_000 + "Who hums in a café?"
    assert decode(text.encode()) == text


def test_short_lists_of_our_own_cards_are_never_misread_and_seldom_asked_about():
    cards = [card for deck in load_library(None).decks for card in deck.cards]
    rng, read = random.Random(1), []
    for language in ("en", "fr", "de", "es"):
        for _ in range(30):
            text = "\n".join(card.text.get(language, "") for card in rng.sample(cards, 5))
            for encoding in ("utf-8", "utf-16", "cp1252", "mac-roman"):
                data = text.encode(encoding, "ignore")
                read.append(read_or_asked(data))
                assert read[-1] in (data.decode(encoding), None)
    assert read.count(None) <= 0.02 * len(read)


def test_the_built_in_decks_load_without_the_detector_and_its_memory():
    program = "import sys, decks.library as l; l.load_library(None); sys.exit('chardet' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0

import pytest

from decks.source.encoding import decode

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
    [b"PK\x03\x04\x14\x00", b"\xd0\xcf\x11\xe0", b"%PDF-1.7", b"{\\rtf1", bytes(range(256)), bytes(64)],
)
def test_a_binary_file_is_refused_with_how_to_save_it(data):
    with pytest.raises(ValueError, match="CSV UTF-8"):
        decode(data)


def test_a_stray_zero_byte_is_refused_and_not_read_as_utf16():
    with pytest.raises(ValueError, match="binary") as raised:
        decode(b"Who naps?\nWho sings?\x00\nWho hums?\n")
    assert raised.value.line == 2


@pytest.mark.parametrize(
    "data",
    [
        "thé\n".encode() + "café\n".encode("cp1252"),
        "tea\ncafé\n".encode("cp850"),
        "tea\n灯台守の古い猫\n".encode("shift-jis"),
        "tea\nсмотритель\n".encode("cp1251"),
    ],
)
def test_letters_that_would_be_garbled_are_refused_with_their_line(data):
    with pytest.raises(ValueError, match="save it as UTF-8") as raised:
        decode(data)
    assert raised.value.line == 2


WESTERN = [
    "Who’s first to say “trust me”?",
    "Un écureuil à la plage",
    "Qui a déjà été en retard ?",
    "Un garçon très naïf",
    "Wer ist am schönsten?",
    "Wer wäre müde?",
    "Die Straße",
    "¿Quién llegaría tarde?",
    "Un niño sin canción",
    "Who would… hum?",
    "Who doesn’t nap?",
    "A café owner",
    "Pokémon",
    *("Salvador Dalí", "García", "Un día en el país", "El jardín", "Perú", "Colón", "Miguel Ángel"),
    *("jusqu’à midi", "C’est l’hiver", "Aujourd’hui", "Un cœur", "« Oui »", "Ärger", "Özil", "Noël"),
    *("Puck – a sprite", "1914–1918", "The twins’ nanny", "Rock ’n’ roll", "O’Brien"),
]


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman"])
@pytest.mark.parametrize("text", WESTERN)
def test_windows_and_mac_letters_are_told_apart(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "text",
    [
        "Žižek",
        "Škoda",
        "Miloš",
        "Wait—who?",
        "Œdipe et sa sœur",
        "Björk Guðmundsdóttir",
        "5 € or £5",
        "Émile",
        "À qui ?",
        "São João",
    ],
)
def test_rarer_windows_letters_are_not_taken_for_a_macs(text):
    assert decode(text.encode("cp1252")) == text

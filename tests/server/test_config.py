import subprocess
import sys
from pathlib import Path

import pytest

from server.base.errors import CommandError
from server.settings.config import KEYS, Config, load_config, read_config, unknown_variables
from tests.processes import environment, parlour


@pytest.fixture
def file(tmp_path):
    return tmp_path / "parlour.toml"


@pytest.fixture
def load(file):
    def load(text="", flags=None, **variables):
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_config(flags or {}, variables, file)

    return load


@pytest.fixture
def refusal(load, file):
    def refusal(*arguments, **variables):
        with pytest.raises(CommandError) as raised:
            load(*arguments, **variables)
        return str(raised.value).replace(str(file), "FILE")

    return refusal


def test_no_settings_at_all_give_the_defaults():
    assert load_config({}, {}, None) == Config()


def test_a_flag_beats_a_variable_which_beats_the_file(load):
    text = 'port = 1\npublic_port = 1\npublic_host = "file"'
    config = load(text, {"port": "3", "public_port": None}, PARLOUR_PORT="2", PARLOUR_PUBLIC_PORT="2")
    assert (config.port, config.public_port, config.public_host) == (3, 2, "file")


def test_an_empty_variable_is_unset_but_an_empty_flag_counts(load):
    config = load('password = "kept"\nhost = "127.0.0.1"', {"host": ""}, PARLOUR_PASSWORD="")
    assert (config.password, config.host) == ("kept", "")


def test_a_named_file_beats_the_variable_that_names_one(load, tmp_path):
    other = tmp_path / "other.toml"
    other.write_text("port = 2")
    assert load_config({}, {"PARLOUR_CONFIG": str(other)}, None).port == 2
    assert load("port = 1", PARLOUR_CONFIG=str(other)).port == 1


def test_every_number_can_be_set_by_its_key_and_by_its_variable(load):
    numbers = [key for key in KEYS if isinstance(getattr(Config(), key), int)]
    wanted = {key: getattr(Config(), key) + 1 for key in numbers}
    assert load("\n".join(f"{key} = {value}" for key, value in wanted.items())) == Config(**wanted)
    assert load(**{f"PARLOUR_{key.upper()}": str(value) for key, value in wanted.items()}) == Config(**wanted)


def test_paths_in_the_file_start_from_its_folder(load, tmp_path):
    config = load('data_dir = "data"\ndecks = ["a.toml", "/b.toml", "~/c.toml"]\nauthorized_keys = ""')
    assert config.folder() == tmp_path / "data"
    assert config.deck_files == [tmp_path / "a.toml", Path("/b.toml"), Path.home() / "c.toml"]
    assert config.authorized_keys == ""


def test_a_variable_lists_decks_with_commas(load):
    assert load(PARLOUR_DECKS="a.toml, b c.toml,").decks == ("a.toml", "b c.toml")


@pytest.mark.parametrize(
    ("text", "port"),
    [("", None), ('web_port = "Off"', None), ("web_port = false", None), ("web_port = 0", 0)],
)
def test_the_web_is_off_unless_it_has_a_port(load, text, port):
    assert load(text).web_port == port


def test_a_flag_can_turn_the_web_on_or_off(load):
    assert load("", {"web_port": "8222"}).web_port == 8222
    assert load("web_port = 8222", {"web_port": "off"}).web_port is None


def test_the_web_listens_no_wider_than_ssh_unless_told_to(load):
    assert load('host = "127.0.0.1"').web_listens_on == "127.0.0.1"
    assert load('host = "127.0.0.1"\nweb_host = "::1"').web_listens_on == "::1"


@pytest.mark.parametrize(
    ("written", "origin"),
    [
        (" HTTPS://Play.Example.org:443/ ", "https://play.example.org"),
        ("http://[2001:db8::1]:8222", "http://[2001:db8::1]:8222"),
        ("https://café.example", "https://xn--caf-dma.example"),
    ],
)
def test_the_public_url_is_kept_as_a_browser_writes_its_origin(load, written, origin):
    assert load(PARLOUR_PUBLIC_URL=written).public_url == origin


def test_proxies_are_addresses_or_networks(load):
    networks = load(PARLOUR_TRUSTED_PROXIES="::1, 10.1.2.3/8").proxy_networks
    assert list(map(str, networks)) == ["::1/128", "10.0.0.0/8"]


def test_local_play_and_the_server_have_separate_folders():
    assert Config().folder() != Config().folder(local=True)


PLAIN = 'port = 2200\npassword = "café\u00a0# crème"\n'


@pytest.mark.parametrize(
    "text",
    [
        PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
        PLAIN.encode("utf-16"),
        PLAIN.replace(" = ", "\u00a0=\u202f"),
        f"```toml\n{PLAIN}```\n",
        "# Zoë's server\n" + PLAIN.replace("port = 2200", 'Port = " 2200 "'),
    ],
    ids=["notepad", "utf-16", "no-break spaces", "code fence", "capital and quotes"],
)
def test_a_file_reads_the_same_however_it_was_saved_or_pasted(load, text):
    assert load(text) == Config(port=2200, password="café\u00a0# crème")


def test_a_key_may_be_spelt_like_its_flag_and_an_address_may_be_in_brackets(load):
    assert load('public-host = "[2001:db8::1]"').public_host == "2001:db8::1"


WHOLE = "should be a whole number, in digits alone"
BARE = "should be a bare name or address, like play.example.org"
LIST = 'should be a list of files, like ["ours.toml"]'
URL = "should be http:// or https:// and a name, with no path, like https://play.example.org"
PROXIES = 'should be a list of IP addresses or networks, like ["127.0.0.1", "10.0.0.0/8"]'
BACKSLASH = r"put a text with backslashes in single quotes, like 'C:\games'"
SYNTAX = 'write each line as key = 2222 or key = "text", with straight quotes'


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("max_conections = 5", "unknown key 'max_conections'; did you mean max_connections?"),
        ("prot = 22", "unknown key 'prot'; did you mean port?"),
        ('hostname = "a"', "unknown key 'hostname'; did you mean public_host?"),
        ("flavour = 1", "unknown key 'flavour'; there is no such setting (see docs/hosting.md)"),
        ("[server]", "there are no sections; remove [server] and keep its keys"),
        ("Max-Rows = 40", "max_rows is given twice; keep one"),
        ("max_rows = 40", "Cannot overwrite a value; this key is given twice; keep one"),
        ("port = 70000", "port should be at most 65535"),
        ("max_columns = 79", "max_columns should be at least 80"),
        ('port = "ssh"', f"port {WHOLE}"),
        ("port = true", f"port {WHOLE}"),
        ("max_rooms = 1.000", f"max_rooms {WHOLE}"),
        ('max_rooms = "1.000"', f"max_rooms {WHOLE}"),
        ("password = 1_000", "password should be text in quotes"),
        ('password = " "', "password is only spaces; leave it empty for no password"),
        ("web_port = true", f'web_port {WHOLE}, or "off"'),
        ("web_port = 2222", "web_port should differ from port, which is for SSH"),
        ('web_host = "localhost:80"', "web_host takes no port; put that in web_port"),
        ('public_url = "play.example.org"', f"public_url {URL}"),
        ('public_url = "https://example.org/parlour"', f"public_url {URL}"),
        ('public_url = "https://example.org:web"', f"public_url {URL}"),
        ('public_url = "https://me@example.org"', f"public_url {URL}"),
        ('trusted_proxies = ["caddy"]', f"trusted_proxies {PROXIES}"),
        (
            'trusted_proxies = "0.0.0.0/0"',
            "trusted_proxies would let anyone claim any address; name the proxy's own",
        ),
        ("decks = 5", f"decks {LIST}"),
        ("decks = [5]", f"decks {LIST}"),
        ('public_host = "ssh game@example.org"', f"public_host {BARE}"),
        ('public_host = "https://example.org"', f"public_host {BARE}"),
        ('host = "example..org"', f"host {BARE}"),
        ('public_host = "example.org:22"', "public_host takes no port; put that in public_port"),
        ('host = "[::1]:22"', "host takes no port; put that in port"),
        (r'data_dir = "C:\temp"', f"data_dir holds a control character; {BACKSLASH}"),
        (r'data_dir = "C:\Users"', f"Invalid hex value; {BACKSLASH}"),
        (
            'decks = ["~no-such-user/a.toml"]',
            "decks starts with a home folder that doesn't exist; write the path in full",
        ),
        ("public_host = example.org", f"Invalid value; {SYNTAX}"),
        ("password = “secret”", f"Invalid value; {SYNTAX}"),
    ],
)
def test_a_wrong_line_gets_its_place_and_the_fix(refusal, line, message):
    assert refusal(f"max_rows = 30\n{line}\n") == f"FILE:2: {message}"


def test_every_problem_is_listed_with_its_source(refusal):
    assert refusal("prot = 1", {"port": "x"}, PARLOUR_MAX_ROOMS="0").splitlines() == [
        "FILE:1: unknown key 'prot'; did you mean port?",
        f"--port: port {WHOLE}",
        "PARLOUR_MAX_ROOMS: max_rooms should be at least 1",
    ]


def test_a_file_that_is_no_config_is_named(refusal, tmp_path):
    assert refusal("#" * 100_001) == "FILE: is too large to be a config file"
    assert refusal(b"%PDF-1.7").startswith("FILE: is a PDF, not text")
    with pytest.raises(CommandError, match=r"cannot read the config file .*absent: No such file"):
        load_config({}, {}, tmp_path / "absent")


@pytest.mark.parametrize(("encoding", "doubts"), [("cp1252", 1), ("utf-8", 0), ("utf-16", 0)])
def test_an_accent_in_a_guessed_encoding_is_pointed_out(file, encoding, doubts):
    file.write_text('port = 22\nnotice = "mañana"\n', encoding)
    warnings = read_config({}, {}, file)[2]
    assert [f"{file}:2: notice was read as" in warning for warning in warnings] == [True] * doubts


def test_a_password_that_may_have_been_misread_stops_the_start(file):
    file.write_text('password = "mañana"\n', "cp1252")
    with pytest.raises(CommandError, match="save the file as UTF-8"):
        load_config({}, {}, file)


def test_the_password_is_not_shown_with_the_config():
    assert "sesame" not in repr(Config(password="sesame"))


def test_an_unknown_variable_gets_a_warning_and_the_likely_name():
    names = ["PARLOUR_PORT", "PARLOUR_CONFIG", "PARLOUR_PASWORD", "PARLOUR_CONFG", "PARLOUR_DEBUG", "PATH"]
    assert unknown_variables(dict.fromkeys(names, "1")) == [
        "PARLOUR_CONFG is ignored: did you mean PARLOUR_CONFIG?",
        "PARLOUR_DEBUG is ignored: there is no such setting (see docs/hosting.md)",
        "PARLOUR_PASWORD is ignored: did you mean PARLOUR_PASSWORD?",
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, file names are UTF-8 in every locale")
def test_the_command_prints_one_line_a_problem_and_fails(file):
    file.write_text('prot = 1\ndata_dir = "Zoë"', "utf-8")
    ascii_locale = environment(LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0", PARLOUR_HOTS="a")
    done = subprocess.run(
        parlour("status", "--config", file), env=ascii_locale, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert done.stderr.splitlines() == [
        "parlour: PARLOUR_HOTS is ignored: did you mean PARLOUR_HOST?",
        f"parlour: {file}:1: unknown key 'prot'; did you mean port?",
        f"parlour: {file}:2: data_dir has letters that this locale can't spell; set LANG=C.UTF-8",
    ]

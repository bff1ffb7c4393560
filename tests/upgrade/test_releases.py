"""Games begun with each release, in an environment of its own pins, are finished with today's code."""

import json
import shutil
import tempfile
import tomllib
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.gallery import open_chromium
from tests.deploy.test_installer import Machine
from tests.deploy.tools import Listening, as_nobody, attempt, copy_checkout, free_port, run, serving
from tests.e2e.deck import write_deck
from tests.processes import ROOT, Terminal, need, parlour
from tests.upgrade import script
from tests.upgrade.script import Friends, Saved

pytestmark = pytest.mark.slow

RELEASES = {"a52906d": (), "47466b9": ("Eli", "Flo")}
"""Each release, and who plays it on a phone."""


@pytest.fixture(scope="module")
def chromium():
    with open_chromium() as browser:
        yield browser


@pytest.fixture(autouse=True)
def put_phones_away(chromium):
    yield
    for context in chromium.contexts:
        context.close()


@pytest.fixture(scope="module", params=RELEASES)
def release(request, chromium):
    """The release, installed by its own installer, and what an evening with it left behind."""
    git, commit = need("git", "git"), request.param
    if attempt(git, "cat-file", "-e", f"{commit}^{{commit}}", cwd=ROOT).returncode:
        pytest.skip("this copy has no history")
    with tempfile.TemporaryDirectory(prefix="parlour-") as name:
        scratch = Path(name).resolve()
        scratch.chmod(0o755)
        checkout, data, config = scratch / "checkout", write_deck(scratch / "data"), scratch / "parlour.toml"
        run(git, "archive", "--prefix=checkout/", "-o", scratch / "release.tar", commit, cwd=ROOT)
        run("tar", "xf", "release.tar", cwd=scratch)
        machine = Machine(scratch, checkout / "deploy")
        machine.install("--no-service", "--public-host", "play.example.org")
        command = machine.prefix / "current/bin/parlour"
        launcher = [command.with_name("python"), "-m", "tests.launcher", 1]
        # It sets every key that the release had.
        example = (checkout / "deploy/parlour.example.toml").read_text()
        config.write_text(example.replace('password = ""', f'password = "{script.PASSWORD}"'))
        friends = Friends(scratch, on_phones=RELEASES[commit], browser=chromium)
        place, web = ("--config", config, "--data-dir", data), ("--web-port", 0) if friends.on_phones else ()
        with serving([*launcher, "serve", *place, *web], scratch / "log", cwd=checkout) as server:
            friends.begin(server, Saved(data / "parlour.db"))
            run(command, "backup", scratch / "backup.tar.gz", *place)
            status = json.loads(run(command, "status", "--json", *place))
        for context in chromium.contexts:
            context.close()
        yield SimpleNamespace(
            checkout=checkout,
            command=command,
            launcher=launcher,
            data=data,
            config=config,
            backup=scratch / "backup.tar.gz",
            friends=friends,
            status=status,
            web=web,
        )


def copy(folder, target):
    return shutil.copytree(folder, target, ignore=shutil.ignore_patterns("*.sock"))


def finish_the_evening(friends, server, folder, phones=None):
    saved = Saved(folder / "parlour.db")
    pest = friends.connect(server, "Pest", friends.codes["Ana"])
    script.wait(lambda: "Hello, Pest" in script.said(pest), pest)
    assert [member["name"] for member in saved.room_of("Ana")["members"] if member["kept_out"]] == ["Pest"]

    room = friends.carry_on(server, saved, "Ana")
    assert room["memory"]["history"]["profiler"]["scores"] == {"classic": [1, 1]}
    assert [own["card"]["text"] for own in room["memory"]["own_cards"]] == [
        {"": text} for text in script.OWN_CARDS
    ]
    before = saved.room_of("Dee")["game"]
    room = friends.carry_on(server, saved, "Dee", phones)
    game = room["game"]
    assert [member["name"] for member in room["members"]] == ["Dee", "Eli", "Flo", "Gus"]
    assert (game["layout"], game["ring"]["order"]) == (before["layout"], before["ring"]["order"])
    assert not game["fair_play"] and not game["team"]
    assert sum(room["memory"]["history"]["caractere"]["wins"].values()) == 1


@contextmanager
def upgraded(release, tmp_path, move):
    """The release serves, and stops. `move` gives today's server its folder, on the same web port.

    Phones stay open throughout, and must come back by themselves.
    """
    old, web = copy(release.data, tmp_path / "old"), ("--web-port", free_port()) if release.web else ()
    place = ("--config", release.config, *web, "--data-dir")
    with serving([*release.launcher, "serve", *place, old], tmp_path / "log", release.checkout) as server:
        phones = release.friends.phones_back(server, "Dee")
        versions = versions_of(phones)
    with serving(parlour("serve", *place, folder := move(old), seed=1), tmp_path / "log", ROOT) as server:
        await_reloads(phones, versions)
        yield server, folder, phones


def versions_of(phones):
    return {name: phone.page.get_attribute("html", "data-version") for name, phone in phones.items()}


def await_reloads(phones, versions):
    for name, phone in phones.items():
        expect(phone.page.locator("html")).not_to_have_attribute("data-version", versions[name])


def test_games_carry_on_from_the_same_data_folder(release, tmp_path):
    with upgraded(release, tmp_path, lambda folder: folder) as (server, folder, phones):
        status = json.loads(run(*parlour("status", "--json", "--data-dir", folder, seed=1), cwd=ROOT))
        assert {key: type(status[key]) for key in release.status} == {
            key: type(value) for key, value in release.status.items()
        }
        assert (status["fingerprint"], status["rooms"]) == (release.status["fingerprint"], 2)
        finish_the_evening(release.friends, server, folder, phones)


def test_games_carry_on_from_a_backup_made_while_serving(release, tmp_path):
    def restore(_):
        run(*parlour("restore", release.backup, "--data-dir", tmp_path / "data", seed=1), cwd=ROOT)
        return tmp_path / "data"

    with upgraded(release, tmp_path, restore) as (server, folder, phones):
        assert (folder / "decks/testers.toml").read_text() == (
            release.data / "decks/testers.toml"
        ).read_text()
        finish_the_evening(release.friends, server, folder, phones)


def test_games_carry_on_when_the_installer_upgrades_a_running_service(release):
    (_, python), port = as_nobody(), free_port()
    scratch = release.checkout.parent / "service"
    machine = Machine(scratch, release.checkout / "deploy")
    options = ("--user", "nobody", "--host", "127.0.0.1", "--port", port, "--public-host", "play.example.org")
    web_port = free_port() if release.web else None
    server = Listening(port, f"http://127.0.0.1:{web_port}")
    try:
        machine.install(*options, *(("--web-port", web_port) if web_port else ()), PYTHON=python)
        machine.systemctl("stop")
        folder, config = machine.prefix / "data", machine.prefix / "parlour.toml"
        shutil.rmtree(folder)
        run("chown", "-R", "nobody:", copy(release.data, folder))
        settings = f'{config.read_text()}password = "{script.PASSWORD}"\n'
        config.write_text(settings)
        machine.systemctl("start")
        before = machine.await_status()
        # These pages stay open throughout, and must come back by themselves.
        phones = release.friends.phones_back(server, "Dee")
        versions = versions_of(phones)

        machine.installer[0] = copy_checkout(scratch / "checkout") / "deploy/install.sh"
        machine.install(PYTHON=python)
        after = machine.await_status()
        assert after["web_port"] == web_port and config.read_text() == settings
        assert all(after[key] == before[key] for key in ("port", "rooms", "invitation", "fingerprint"))
        await_reloads(phones, versions)
        finish_the_evening(release.friends, server, folder, phones)
    finally:
        machine.systemctl("stop")


def test_local_games_carry_on(release, tmp_path):
    folder = write_deck(tmp_path / "data")
    saved, options = Saved(folder / "local.db"), ["--plain", "--data-dir", str(folder)]
    old = ["env", "-C", str(release.checkout), "PYTHONPATH=", *map(str, release.launcher), *options]
    script.begin_locally(Terminal(old, (200, 50)), saved)
    caractere, profiler = script.carry_on_locally(Terminal(parlour(*options, seed=1), (200, 50)), saved)
    assert sum(caractere["memory"]["history"]["caractere"]["wins"].values()) == 1
    assert profiler["memory"]["history"]["profiler"]["scores"] == {"classic": [1]}


def test_with_the_changelogs_steps_the_lines_that_began_those_games_still_do(tmp_path):
    folder, friends = write_deck(tmp_path / "data"), Friends(tmp_path, script.TODAY)
    command = parlour("serve", "--data-dir", folder, seed=1)
    with serving(command, tmp_path / "log", ROOT, PARLOUR_PASSWORD=script.PASSWORD) as server:
        friends.begin(server, Saved(folder / "parlour.db"))
    with serving(command, tmp_path / "log", ROOT, PARLOUR_PASSWORD=script.PASSWORD) as server:
        finish_the_evening(friends, server, folder)
    local = Terminal(parlour("--plain", "--data-dir", folder, seed=1), (200, 50))
    script.begin_locally(local, Saved(folder / "local.db"), script.TODAY)


def shape(value):
    if isinstance(value, list):
        return [shape(item) for item in value[:1]]
    return {key: shape(item) for key, item in value.items()} if isinstance(value, dict) else type(value)


def still_holds(old, new):
    """Keys may have been added."""
    if isinstance(old, dict):
        return all(key in new and still_holds(value, new[key]) for key, value in old.items())
    return len(old) == len(new) and all(map(still_holds, old, new)) if isinstance(old, list) else old == new


@pytest.mark.parametrize(
    "line",
    [
        "status --json --data-dir {data}",
        "rooms list --json --data-dir {data}",
        "rooms delete {code} --data-dir {data}",
        "rooms delete BBBBBB --data-dir {data}",
        "decks list --json --config {config} --data-dir {data}",
        "decks check {data}/decks/testers.toml",
        "decks check {config}",
        "decks import {data}/list.txt --kind characters -o {data}/list.toml",
        "restore {backup} --data-dir {data}",
        "simulate profiler --players 5 --games 2 --seed 3 --bots smart --json",
        "simulate caractere --games 2 --bots shuffled --json",
        "simulate profiler --players many",
        "--version",
    ],
)
def test_a_command_keeps_its_exit_status_and_its_json(release, tmp_path, line):
    check_command(release, tmp_path, line)


@pytest.mark.parametrize("release", ["47466b9"], indirect=True)
def test_the_commands_that_came_with_the_browser_do_too(release, tmp_path):
    lines = (
        "simulate caractere --games 2 --bots people --spoiler answers --option board=short --json",
        "rooms export {code} -o {data}/own.toml --data-dir {data}",
        "repair --data-dir {data}",
        "decks import {data}/list.txt --kind characters --encoding cp1252 --strict -o {data}/list.toml",
    )
    for number, line in enumerate(lines):
        assert check_command(release, tmp_path / str(number), line) == 0


@pytest.mark.parametrize(
    ("kind", "text", "encoding"),
    [
        ("characters", "# Our cast\n- Our caretaker\n2. A café owner\n", "utf-16"),
        ("ego", "Your shed is | a workshop | a museum | a hiding place\r\n", "utf-8-sig"),
        ("melo", "sep=;\nText;Value;notes\nWho would open a café here?;2.0;ask Bo\n;;\n", "cp1252"),
    ],
)
def test_a_list_is_imported_as_the_same_cards(release, tmp_path, kind, text, encoding):
    (source := tmp_path / "list.txt").write_bytes(text.encode(encoding))
    decks = []
    for name, command in (("old", [release.command]), ("new", parlour(seed=1))):
        run(*command, "decks", "import", source, "--kind", kind, "-o", tmp_path / f"{name}.toml", cwd=ROOT)
        decks.append(tomllib.loads((tmp_path / f"{name}.toml").read_text())[kind])
    assert decks[0] == decks[1]


def check_command(release, tmp_path, line):
    """Gives the exit status."""

    def outcome(command, data):
        (copy(release.data, data) / "list.txt").write_text("Our caretaker\nA lighthouse keeper\n")
        words = line.format(
            data=data, config=release.config, backup=release.backup, code=release.friends.codes["Ana"]
        )
        done = attempt(*command, *words.split(), cwd=ROOT)
        return done.returncode, shape(json.loads(done.stdout)) if "--json" in line else None

    old, new = outcome([release.command], tmp_path / "old"), outcome(parlour(seed=1), tmp_path / "new")
    assert still_holds(list(old), list(new)), (old, new)
    return new[0]

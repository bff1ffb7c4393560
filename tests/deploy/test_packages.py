"""Each way of installing gives a `parlour` that serves a game, with no help from this checkout."""

import json
import re
import shutil
import sys
import zipfile

import pytest

from tests.browser.gallery import open_chromium
from tests.browser.phone import Phone
from tests.deploy.tools import DEPLOY, as_nobody, fetch_the_pages, refused, run, serving, start_a_game
from tests.deploy.whole_games import play_both_games
from tests.e2e import launcher
from tests.e2e.deck import write_deck
from tests.processes import ROOT, need

pytestmark = pytest.mark.slow

PACKAGES = ("decks", "engine", "server", "tui")


@pytest.fixture(scope="module")
def chromium():
    with open_chromium() as browser:
        yield browser


def fresh_environment(scratch):
    """Its folder of programs."""
    run(sys.executable, "-m", "venv", scratch / "fresh")
    return scratch / "fresh/bin"


def check_installed(programs, scratch, chromium):
    parlour, data = programs / "parlour", ("--data-dir", scratch / "data")
    decks = json.loads(run(parlour, "decks", "list", "--json", *data))
    languages = {"en", *(path.stem for path in (ROOT / "decks/builtin/wordings").glob("*.toml"))}
    assert [set(deck["languages"]) for deck in decks] == [languages] * 2
    assert json.loads(run(parlour, "simulate", "caractere", "--games", 1, "--json"))["finished"] == 1
    with serving([parlour, "serve", "--web-port", 0, *data], scratch / "log") as server:
        fetch_the_pages(server)
        start_a_game(server)
        Phone(chromium, server.url, "Ana").opens_room()

    # The launcher only seeds and hurries the installed code. It is copied away from the checkout's own.
    shutil.copytree(ROOT / "tests", scratch / "launcher/tests")
    hurried = [programs / "python", "-m", launcher.NAME, 1, "serve", "--web-port", 0]
    hurried += ["--data-dir", write_deck(scratch / "games")]
    with serving(hurried, scratch / "games.log", scratch / "launcher") as server:
        play_both_games(server, chromium)
    assert " error " not in (scratch / "log").read_text() + (scratch / "games.log").read_text()


def build_wheel(scratch, checkout):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", scratch, checkout)
    (wheel,) = scratch.glob("parlour-*.whl")
    return wheel


def test_a_wheel_holds_every_file_and_plays_with_the_newest_libraries(scratch, checkout, chromium):
    sources = {
        str(path.relative_to(checkout))
        for package in PACKAGES
        for path in (checkout / package).rglob("*")
        if path.is_file()
    }
    wheel, programs = build_wheel(scratch, checkout), fresh_environment(scratch)
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == sources
    run(programs / "pip", "install", "--no-compile", wheel)
    check_installed(programs, scratch, chromium)


def test_an_install_from_git_plays_with_the_newest_libraries(scratch, checkout, chromium):
    git = [need("git", "git"), "-C", checkout, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    run(*git, "init")
    run(*git, "add", ".")
    run(*git, "commit", "--no-gpg-sign", "--no-verify", "--message", "Test")
    programs = fresh_environment(scratch)
    run(programs / "pip", "install", "--no-compile", f"git+{checkout.as_uri()}")
    check_installed(programs, scratch, chromium)


def test_it_plays_with_the_oldest_libraries_allowed(scratch, checkout, chromium):
    programs = fresh_environment(scratch)
    install = [need("uv", "uv"), "pip", "install", "--python", programs / "python", "--only-binary", ":all:"]
    project = ("--requirement", checkout / "pyproject.toml")
    # Only what is named directly gets its lowest version, and a wheel's own needs don't count as that.
    run(*install, *project, "--resolution", "lowest-direct")
    run(*install, "--no-deps", build_wheel(scratch, checkout))
    check_installed(programs, scratch, chromium)

    # No game reaches the libraries that read people's files. This keeps the versions already installed.
    run(*install, *project, "--extra", "dev")
    readers = ("tests/decks", "tests/server/test_config.py")
    run(programs / "python", "-m", "pytest", "-q", "-m", "not slow", *readers, cwd=checkout)


def test_make_serve_does_all_the_setting_up(scratch, checkout):
    make = [need("make", "make"), f"PYTHON={sys.executable}"]
    assert "parlour " in run(*make, "play", "ARGS=--version", cwd=checkout).splitlines()[-1]
    with serving([*make, "serve"], scratch / "log", checkout, PARLOUR_DATA_DIR=scratch / "data") as server:
        fetch_the_pages(server)
        start_a_game(server)
    assert "pip install" not in (scratch / "log").read_text()


def build_context(checkout, target):
    """.dockerignore leaves out everything but what it names."""
    for name in re.findall(r"^!(.+)", (checkout / ".dockerignore").read_text(), re.MULTILINE):
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (shutil.copytree if (checkout / name).is_dir() else shutil.copy)(checkout / name, target / name)
    return target


def test_the_images_commands_work_without_root(scratch, checkout):
    """With no container engine: the Dockerfile's own lines, with its folders moved into a scratch one."""
    nobody, python = as_nobody()
    text = (DEPLOY / "Dockerfile").read_text().replace("\\\n", "")
    text = text.replace("/opt/parlour", f"{scratch}/opt").replace("/data", f"{scratch}/data")
    _, build, image = text.split("\nFROM ")
    context = build_context(checkout, scratch / "context")
    for command in re.findall(r"^RUN (.+)", build, re.MULTILINE):
        run("sh", "-c", command.replace("python3 ", f"{python} "), cwd=context)
    shutil.rmtree(context)

    last = dict(re.findall(r"^([A-Z]+) (.+)", image, re.MULTILINE))
    variables = dict(re.findall(r"^ENV (\w+)=(.+)", image.replace("$PATH", "/usr/bin:/bin"), re.MULTILINE))
    assert last["USER"].split(":")[0] == re.search(r"--uid ([1-9]\d+)", last["RUN"])[1]
    assert last["VOLUME"] == variables["PARLOUR_DATA_DIR"]
    run("install", "-d", "-m", "700", "-o", "nobody", last["VOLUME"])
    serve = [*nobody, *json.loads(last["ENTRYPOINT"]), *json.loads(last["CMD"])]
    health = [*nobody, *json.loads(last["HEALTHCHECK"].partition(" CMD ")[2])]
    with serving(serve, scratch / "log", **variables) as server:
        start_a_game(server)
        assert "Players: 1" in run(*health, **variables)
    assert "not running" in refused(*health, **variables)
    key = scratch / "data/host_key"
    assert (key.owner(), key.stat().st_mode & 0o777) == ("nobody", 0o600)

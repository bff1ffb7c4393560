"""Each way of installing gives a `parlour` that serves a game, with no help from this checkout."""

import json
import re
import shutil
import sys
import zipfile

import pytest

from tests.deploy.tools import DEPLOY, as_nobody, fetch_the_pages, refused, run, serving, start_a_game
from tests.processes import need

pytestmark = pytest.mark.slow

PACKAGES = ("decks", "engine", "server", "tui")


def install_and_play(requirement, scratch, checkout):
    # Constraints install nothing, so a dependency that the project forgot to declare is still missed.
    constraints = scratch / "constraints.txt"
    constraints.write_text(re.sub(r" \\\n +--hash=\S+", "", (DEPLOY / "requirements.txt").read_text()))
    run(sys.executable, "-m", "venv", scratch / "clean")
    run(scratch / "clean/bin/pip", "install", "--constraint", constraints, requirement)
    parlour, data = scratch / "clean/bin/parlour", ("--data-dir", scratch / "data")
    decks = json.loads(run(parlour, "decks", "list", "--json", *data))
    languages = {"en", *(path.stem for path in (checkout / "decks/builtin/wordings").glob("*.toml"))}
    assert [set(deck["languages"]) for deck in decks] == [languages] * 2
    assert json.loads(run(parlour, "simulate", "caractere", "--games", 1, "--json"))["finished"] == 1
    with serving([parlour, "serve", "--web-port", 0, *data], scratch / "log") as server:
        fetch_the_pages(server)
        start_a_game(server)


def test_a_wheel_holds_every_file_and_serves_a_game(scratch, checkout):
    sources = {
        str(path.relative_to(checkout))
        for package in PACKAGES
        for path in (checkout / package).rglob("*")
        if path.is_file()
    }
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", scratch, checkout)
    (wheel,) = scratch.glob("parlour-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == sources
    install_and_play(wheel, scratch, checkout)


def test_an_install_from_git_serves_a_game(scratch, checkout):
    git = [need("git", "git"), "-C", checkout, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    run(*git, "init")
    run(*git, "add", ".")
    run(*git, "commit", "--no-gpg-sign", "--no-verify", "--message", "Test")
    install_and_play(f"git+{checkout.as_uri()}", scratch, checkout)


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

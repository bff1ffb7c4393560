"""The commands, configs, decks and scripts in each release's manual, run with today's code."""

import json
import re
import subprocess
import tomllib

import pytest

from tests.deploy.tools import DEPLOY, run, serving
from tests.processes import PATIENCE, ROOT, parlour
from tests.upgrade import script
from tests.upgrade.manuals import RELEASES, examples, shown

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("release", RELEASES)]

_FLAG = r"(?<![\w-])--?[a-z][a-z-]*"


def today(*words, **variables):
    return run(*parlour(*words, seed=1), cwd=ROOT, **variables)


def test_every_command_still_takes_its_flags(release):
    lines = re.findall(r"`parlour((?: [a-z]+)*)([^`]*)`", shown(release, "docs/commands.md"))
    assert len(lines) > 10
    for command, rest in lines:
        offered = re.findall(_FLAG, today(*command.split(), "--help"))
        assert set(re.findall(_FLAG, rest)) <= set(offered), command


def test_the_installer_and_make_still_take_theirs(release):
    flags = re.findall(r"^  (--[a-z-]+)", shown(release, "deploy/install.sh"), re.MULTILINE)
    assert len(flags) > 5 and set(flags) <= set(re.findall(_FLAG, run(DEPLOY / "install.sh", "--help")))
    (targets,) = re.findall(r"^\.PHONY: (.*)", shown(release, "Makefile"), re.MULTILINE)
    run("make", "--dry-run", *targets.split(), cwd=ROOT)


def test_every_config_key_still_works_in_a_file_and_as_a_variable(release, tmp_path):
    rows = re.findall(
        r'^\| `(\w+)` \| `(\d+|"\w*"|\[\])` \|', shown(release, "docs/hosting.md"), re.MULTILINE
    )
    assert len(rows) > 20
    (config := tmp_path / "parlour.toml").write_text("".join(f"{key} = {value}\n" for key, value in rows))
    variables = {f"PARLOUR_{key.upper()}": value.strip('"[]') for key, value in rows}
    for options, environment in ((("--config", config), {}), ((), variables)):
        assert json.loads(today("decks", "list", "--json", "--data-dir", tmp_path, *options, **environment))


def test_its_decks_and_its_sheet_still_load_whole(release, tmp_path):
    (decks := tmp_path / "decks").mkdir()
    for number, text in enumerate(examples(release, "docs/decks.md", "toml")):
        (decks / f"example{number}.toml").write_text(text)
    (sheet := tmp_path / "sheet.csv").write_text(*examples(release, "docs/decks.md", "csv"))
    today("decks", "import", sheet, "-o", decks / "sheet.toml")
    today("decks", "check", *decks.iterdir())
    listed = json.loads(today("decks", "list", "--json", "--data-dir", tmp_path))
    counts = {deck["name"].lower(): sum(deck["counts"].values()) for deck in listed}
    assert (counts["allotment society"], counts["example1"], counts["sheet"]) == (6, 2, 3)
    assert "Un nain de jardin" in str(tomllib.loads((decks / "sheet.toml").read_text()))


def test_its_script_still_leaves_a_message_in_a_room(release, tmp_path):
    (line,) = (one for one in examples(release, "docs/plain-mode.md", "") if one.startswith("printf"))
    typed = re.match(r"printf '(.*)' \| ssh game@host [A-Z]{6}$", line)[1].replace(r"\n", "\n")
    with serving(parlour("serve", "--data-dir", tmp_path, seed=1), tmp_path / "log", ROOT) as server:
        script.enter(host := script.Friends(tmp_path).connect(server, "Ben"), "Ben", "n")
        room = script.wait(lambda: script.Saved(tmp_path / "parlour.db").room_of("Ben"), host)
        ssh = [*server.ssh_command("game"), room["code"]]
        subprocess.run(ssh, input=typed, text=True, capture_output=True, timeout=PATIENCE, check=True)
        script.wait(lambda: re.search("Ana.*Ten minutes late, start without me", script.said(host)), host)

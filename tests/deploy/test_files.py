"""What can be checked by reading the files of deploy/."""

import re
import sys
from dataclasses import asdict

import pytest
import tomli
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from server.settings.config import KEYS, Config, load_config
from tests.deploy.tools import DEPLOY, attempt, refused, run, script, unit_settings
from tests.processes import ROOT, need

EXAMPLE = DEPLOY / "parlour.example.toml"
UNIT = DEPLOY / "parlour.service"
DEFAULTS = {key: list(one) if isinstance(one, tuple) else one for key, one in asdict(Config()).items()}
DEFAULTS["web_port"] = "off"
PROJECT = tomli.loads((ROOT / "pyproject.toml").read_text("utf-8"))
PIN = re.compile(r"([\w.-]+)==([\w.]+)(?: ; [\w '!=<>.()*]+)?(?: \\\n    --hash=sha256:[0-9a-f]{64})+\n")


def pins(name):
    """Pairs of a name and a version. A package may have one for each kind of machine."""
    return set(PIN.findall((DEPLOY / name).read_text()))


def test_the_example_config_has_every_key_at_its_default():
    assert tomli.loads(EXAMPLE.read_text()) == DEFAULTS
    assert load_config({}, {}, EXAMPLE) == Config()


def test_the_example_config_explains_every_key():
    assert tuple(re.findall(r"^# .+\n(\w+) = ", EXAMPLE.read_text(), re.MULTILINE)) == KEYS


def test_the_manual_has_every_key_and_its_default():
    manual = (ROOT / "docs/hosting.md").read_text()
    rows = re.findall(r"^\| `(\w+)` \| `(.+?)` \|", manual, re.MULTILINE)
    # This default is too long for a cell, so the manual gives it in words.
    assert "\n| `webhook_hosts` | " in manual
    short = {key: value for key, value in DEFAULTS.items() if key != "webhook_hosts"}
    assert tomli.loads("\n".join(f"{key} = {value}" for key, value in rows)) == short


@pytest.mark.parametrize("name", ["requirements.txt", "requirements-dev.txt"])
def test_pins_hold_only_names_versions_and_hashes(name):
    assert PIN.sub("", (DEPLOY / name).read_text()) == ""


@pytest.mark.parametrize(("name", "extras"), [("requirements.txt", []), ("requirements-dev.txt", ["dev"])])
def test_pins_satisfy_the_project(name, extras):
    wanted = [*PROJECT["project"]["dependencies"], *PROJECT["build-system"]["requires"]]
    wanted += [text for extra in extras for text in PROJECT["project"]["optional-dependencies"][extra]]
    pinned = pins(name)
    for one in map(Requirement, wanted):
        versions = [version for package, version in pinned if package == canonicalize_name(one.name)]
        assert any(one.specifier.filter(versions)), f"{one} is not pinned: run make requirements"


def test_servers_get_the_versions_that_are_tested():
    assert pins("requirements.txt") <= pins("requirements-dev.txt")


@pytest.mark.slow
@pytest.mark.parametrize("python", ["3.11", "3.13"])
@pytest.mark.parametrize(
    "machine",
    ["x86_64-apple-darwin", "aarch64-apple-darwin", "x86_64-pc-windows-msvc", "aarch64-manylinux_2_28"],
)
def test_every_pin_has_a_wheel_for_other_machines(tmp_path, machine, python):
    target = ("--target", tmp_path, "--python-platform", machine, "--python-version", python)
    wheels = ("--only-binary", ":all:", "--require-hashes", "--requirement", DEPLOY / "requirements-dev.txt")
    run(need("uv", "uv"), "pip", "install", "--dry-run", "--python", sys.executable, *target, *wheels)


def test_make_says_when_python_is_missing(tmp_path):
    said = refused(need("make", "make"), "test", "PYTHON=python-absent", f"VENV={tmp_path}/venv", cwd=ROOT)
    assert "Parlour needs Python 3.11 or newer: python-absent was not found." in said


@pytest.mark.parametrize(
    ("defect", "message"),
    [
        ("sys.version_info = (3, 10, 12)", "Parlour needs Python 3.11 or newer"),
        ("sys.modules['ensurepip'] = None", "sudo apt-get install python3-venv"),
    ],
)
def test_make_says_what_is_wrong_with_python(tmp_path, defect, message):
    check = f"import sys; {defect}; exec(open(sys.argv[1]).read())"
    python = script(tmp_path / "python", f'#!/bin/sh\nexec "{sys.executable}" -c "{check}" "$@"\n')
    said = refused(need("make", "make"), "test", f"PYTHON={python}", f"VENV={tmp_path}/venv", cwd=ROOT)
    assert message in said
    assert not (tmp_path / "venv").exists()


@pytest.mark.slow
def test_shell_scripts_pass_shellcheck():
    run(need("shellcheck", "shellcheck"), *DEPLOY.glob("*.sh"), ROOT / ".ci/run")


@pytest.mark.slow
def test_the_unit_is_hardened_and_may_bind_port_22():
    said = run(need("systemd-analyze", "systemd"), "security", "--offline=true", UNIT)
    assert float(re.search(r"Overall exposure level.*: (\d+\.\d)", said)[1]) <= 2.0
    settings = unit_settings(UNIT)
    assert settings["AmbientCapabilities"] == settings["CapabilityBoundingSet"] == ["CAP_NET_BIND_SERVICE"]
    assert "PrivateUsers" not in settings


@pytest.mark.slow
@pytest.mark.parametrize(("key", "valid"), [("ProtectHome", True), ("ProtectHom", False)])
def test_systemd_accepts_the_unit_and_would_notice_a_misspelt_key(tmp_path, key, valid):
    script(tmp_path / "current/bin/parlour", "#!/bin/sh\n")
    unit = tmp_path / UNIT.name
    unit.write_text(UNIT.read_text().replace("/opt/parlour", str(tmp_path)).replace("ProtectHome", key))
    done = attempt(need("systemd-analyze", "systemd"), "verify", "--recursive-errors=no", unit)
    assert (done.returncode == 0) == valid, done.stdout


def test_the_installer_can_read_a_setting_and_is_told_of_a_wrong_one(tmp_path):
    command, config = (sys.executable, DEPLOY / "print_setting.py"), tmp_path / "parlour.toml"
    config.write_text('data_dir = "data"\n')
    assert run(*command, config, "data_dir", PYTHONPATH=ROOT) == f"{tmp_path / 'data'}\n"
    config.write_text('port = "many"\n')
    said = refused(*command, config, "port", PYTHONPATH=ROOT)
    assert "port" in said and "Traceback" not in said

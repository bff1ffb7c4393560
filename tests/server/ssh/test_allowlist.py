"""Keys in the forms in which friends send them."""

import subprocess

import asyncssh
import pytest

from server.base.errors import CommandError
from server.doors.ssh.allowlist import allow_list
from tests.processes import need

ANA, BO = (asyncssh.generate_private_key("ssh-ed25519", comment=name) for name in ("ana@home", "Bo's key"))


def public(key, form="openssh"):
    return key.export_public_key(form).decode()


@pytest.fixture
def admits(tmp_path):
    def admits(text, encoding="utf-8"):
        (tmp_path / "keys").write_bytes(text.encode(encoding))
        keys = allow_list(str(tmp_path / "keys"))
        return [
            key for key in (ANA, BO) if keys.validate(key.convert_to_public(), "", "192.0.2.1") is not None
        ]

    return admits


def putty(tmp_path, kind):
    (tmp_path / "bo").write_bytes(BO.export_private_key())
    command = [need("puttygen", "putty-tools"), tmp_path / "bo", "-O", kind, "-o", tmp_path / "saved"]
    subprocess.run(command, check=True)
    return (tmp_path / "saved").read_text()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_key_saved_by_puttygen_is_read_beside_others(admits, tmp_path, caplog, encoding):
    text = f"# Friends\n{putty(tmp_path, 'public')}\n{public(ANA)}".replace("\n", "\r\n")
    assert admits(text, encoding) == [ANA, BO]
    assert not caplog.text


@pytest.mark.parametrize(
    "entry",
    [
        public(BO, "pkcs8-pem"),
        public(BO, "rfc4716").replace("Bo's", "Zoé's very \\\nlong"),
        "  " + public(BO).replace(" ", "\u00a0"),
        public(BO).replace("Bo's key", "zoé@家"),
        f"```\n{public(BO)}```",
        f'from="192.0.2.*" {public(BO)}',
    ],
    ids=["pem", "long comment", "no-break spaces", "accents in the comment", "code fence", "option"],
)
def test_other_forms_are_read_too(admits, caplog, entry):
    assert admits(entry) == [BO] and not caplog.text


def test_an_option_still_restricts_its_key(admits):
    assert admits(f'from="198.51.100.*" {public(BO)}{public(ANA)}') == [ANA]


@pytest.mark.parametrize(
    "entry",
    [public(BO)[:50], "Bo", f'from="x {public(BO)}', "---- BEGIN SSH2 PUBLIC KEY ----"],
    ids=["cut short", "no key", "open quote", "open block"],
)
def test_a_line_that_cannot_be_used_is_named_and_the_rest_still_count(admits, caplog, entry):
    assert admits(f"# Friends\n\n{entry.strip()}\n{public(ANA, 'rfc4716')}") == [ANA]
    (line,) = caplog.messages
    assert "line 3 is skipped" in line


def test_a_private_key_is_named_once_and_never_quoted(admits, tmp_path, caplog):
    for private in (BO.export_private_key().decode(), putty(tmp_path, "private")):
        caplog.clear()
        assert admits(public(ANA) + private) == [ANA]
        (line,) = caplog.messages
        assert "line 2 is skipped: it starts a private key" in line and "AAAA" not in line


def test_with_no_usable_key_the_refusal_names_the_lines(admits):
    with pytest.raises(CommandError, match=r"line 1 is skipped.*\n.*holds no public key"):
        admits("Bo\n")

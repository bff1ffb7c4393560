import pytest

from server.base.errors import CommandError
from server.settings.envfile import password_as_typed


def environ(file, passed):
    return {"PARLOUR_ENV_FILE": str(file), **({} if passed is None else {"PARLOUR_PASSWORD": passed})}


@pytest.mark.parametrize(
    ("text", "passed", "password"),
    [
        ("PARLOUR_PASSWORD=$ecret", "", "$ecret"),
        ("PARLOUR_PASSWORD=tea #2\r\n", "tea", "tea #2"),
        ("PARLOUR_PASSWORD='$ecret' # for Friday", "$ecret", "$ecret"),
        ('export PARLOUR_PASSWORD = "$ecret"', "", "$ecret"),
        ("\ufeffPARLOUR_PASSWORD=crème", None, "crème"),
        ("PARLOUR_PASSWORD=old$\nPARLOUR_PASSWORD=new$x", "new", "new$x"),
        ("# PARLOUR_PASSWORD=$ecret", None, None),
        ("PARLOUR_PASSWORD=", "", ""),
        ("PARLOUR_PASSWORD=sesame", "from the shell", "from the shell"),
    ],
)
def test_the_password_is_the_one_that_was_typed(tmp_path, text, passed, password):
    (tmp_path / ".env").write_bytes(text.encode())
    mended, warnings = password_as_typed(environ(tmp_path / ".env", passed))
    assert mended.get("PARLOUR_PASSWORD") == password
    assert bool(warnings) == (password != passed)


@pytest.mark.parametrize("name", ["absent", "."], ids=["missing", "unreadable"])
def test_with_no_file_to_check_a_password_that_arrived_empty_never_opens_the_server(tmp_path, name):
    with pytest.raises(CommandError, match="arrived empty"):
        password_as_typed(environ(tmp_path / name, ""))
    assert password_as_typed(environ(tmp_path / name, None))[1] == []
    assert bool(password_as_typed(environ(tmp_path / name, "tea"))[1]) == (name == ".")


def test_outside_compose_an_empty_password_is_no_password():
    assert password_as_typed({"PARLOUR_PASSWORD": ""}) == ({"PARLOUR_PASSWORD": ""}, [])


def test_a_password_with_accents_needs_a_file_whose_encoding_is_sure(tmp_path):
    file = tmp_path / ".env"
    file.write_text("PARLOUR_PASSWORD=$mañana\n", "cp1252")
    with pytest.raises(CommandError, match="save it as UTF-8"):
        password_as_typed({"PARLOUR_ENV_FILE": str(file)})
    file.write_text("PARLOUR_PASSWORD=$mañana\n", "utf-8")
    assert password_as_typed({"PARLOUR_ENV_FILE": str(file)})[0]["PARLOUR_PASSWORD"] == "$mañana"

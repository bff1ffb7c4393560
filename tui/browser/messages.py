"""What a browser may send. Anything else is malformed."""

from typing import Annotated, Literal

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

MAX_BYTES = 65_536
MAX_UPLOAD_BYTES = 1_000_000
MAX_TRAIL = 8
MAX_SHORT = 200

_Short = Annotated[str, Field(max_length=MAX_SHORT)]


class Malformed(Exception):
    pass


class _Message(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, extra="forbid")


class Hello(_Message):
    # An older or newer script must get far enough to be told to reload.
    model_config = ConfigDict(extra="ignore")

    kind: Literal["hello"]
    version: _Short
    path: _Short = "/"
    fragment: _Short = ""
    tab: Annotated[str, Field(max_length=64)] = ""
    again: bool = False
    """The page had got in, and is reconnecting by itself, or it is the home page being reloaded."""
    trail: Annotated[tuple[_Short, ...], Field(max_length=MAX_TRAIL)] = ()
    """The ids of the choices that opened the dialogs which were open."""
    zone: Annotated[str, Field(max_length=64)] = ""
    """The device's time zone."""
    dark: bool = True
    calm: bool = False


class Ping(_Message):
    kind: Literal["ping"]


class Choose(_Message):
    kind: Literal["choose"]
    page: _Short
    id: Annotated[str, Field(max_length=1000)]


class Write(_Message):
    kind: Literal["submit", "paste"]
    page: _Short
    text: str


class Piece(_Message):
    """Of a file or, with no name, of a paste that is too long for one message."""

    kind: Literal["piece"]
    page: _Short
    name: _Short
    at: int
    data: Base64Bytes
    last: bool


class Back(_Message):
    kind: Literal["back"]
    page: _Short


class Talk(_Message):
    """About the chat, so it holds whichever page is showing."""

    kind: Literal["say", "speaker", "sound"]
    text: str


Request = Choose | Write | Piece | Back | Talk
Message = Hello | Ping | Request
_READER: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="kind")])


def read(text: str | bytes) -> Message:
    try:
        return _READER.validate_json(text)
    except ValidationError:
        # Its own message would quote what a player typed.
        raise Malformed from None

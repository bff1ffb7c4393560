"""Files and long pastes, which cross the socket in pieces."""

from collections.abc import Iterator

from engine.actions import Refusal
from tui.browser.messages import MAX_UPLOAD_BYTES, Piece

_DOWNLOAD_PIECE = 60_000


def download_pieces(name: str, text: str) -> Iterator[dict[str, object]]:
    """In one message, a big file would keep a slow connection silent for so long that it was dropped."""
    for at in range(0, len(text) or 1, _DOWNLOAD_PIECE):
        end = at + _DOWNLOAD_PIECE
        yield {"name": name, "text": text[at:end], "first": at == 0, "last": end >= len(text)}


class Upload:
    def __init__(self) -> None:
        self._content = bytearray()

    def add(self, piece: Piece) -> bytes | None:
        """The whole content, once its last piece has come."""
        content, self._content = self._content if piece.at else bytearray(), bytearray()
        if piece.at != len(content):
            raise Refusal("too_late")
        content += piece.data
        if len(content) > MAX_UPLOAD_BYTES:
            raise Refusal("upload_too_big")
        if piece.last:
            return bytes(content)
        self._content = content
        return None

"""A file, or a long paste, which comes in pieces since a message is small."""

from engine.actions import Refusal
from tui.browser.messages import MAX_UPLOAD_BYTES, Piece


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

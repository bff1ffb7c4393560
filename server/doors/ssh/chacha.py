"""chacha20-poly1305@openssh.com, the cipher that most clients choose.

asyncssh sets up three ChaCha20 streams for each packet, which is half of what a packet costs. This keeps
two, and rewinds them. It offers the methods of asyncssh's own, and gives the same bytes.
"""

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.ciphers import Cipher
from cryptography.hazmat.primitives.ciphers.algorithms import ChaCha20
from cryptography.hazmat.primitives.poly1305 import Poly1305

# Eight bytes that count a stream's blocks from zero, and then eight of the packet's number.
_NONCE_BYTES = 16
# A packet's first block encrypts nothing: it starts with the key for that packet's tag.
_FIRST_BLOCK = bytes(64)
_TAG_KEY_BYTES = 32


class ChaCha:
    """For one direction of one connection."""

    def __init__(self, body_key: bytes, length_key: bytes) -> None:
        self._body, self._length = (
            Cipher(ChaCha20(key, bytes(_NONCE_BYTES)), None).encryptor() for key in (body_key, length_key)
        )

    def encrypt_packet(self, number: int, length: bytes, body: bytes) -> tuple[bytes, bytes]:
        """The packet and its tag."""
        nonce = number.to_bytes(_NONCE_BYTES)
        self._length.reset_nonce(nonce)
        self._body.reset_nonce(nonce)
        tag_key = self._body.update(_FIRST_BLOCK)[:_TAG_KEY_BYTES]
        packet = self._length.update(length) + self._body.update(body)
        return packet, Poly1305.generate_tag(tag_key, packet)

    def decrypt_header(self, number: int, start: bytes, length_bytes: int) -> tuple[bytes, bytes]:
        """The start of the packet as it came, and its length."""
        self._length.reset_nonce(number.to_bytes(_NONCE_BYTES))
        return start, self._length.update(start[:length_bytes])

    def decrypt_packet(
        self, number: int, start: bytes, rest: bytes, length_bytes: int, tag: bytes
    ) -> bytes | None:
        """None if the tag is wrong."""
        packet = start + rest
        self._body.reset_nonce(number.to_bytes(_NONCE_BYTES))
        try:
            Poly1305.verify_tag(self._body.update(_FIRST_BLOCK)[:_TAG_KEY_BYTES], packet, tag)
        except InvalidSignature:
            return None
        return self._body.update(packet[length_bytes:])

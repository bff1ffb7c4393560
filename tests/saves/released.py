"""Which folders of saves have been released, and so may never change. released.txt has a checksum of each."""

from hashlib import sha256
from pathlib import Path

SAVES = Path(__file__).parent
LIST = SAVES / "released.txt"


def checksum(folder):
    files = sorted(folder.iterdir())
    return sha256(b"".join(path.name.encode() + path.read_bytes() for path in files)).hexdigest()


def released():
    """Each folder's name, with its checksum."""
    return dict(line.split() for line in LIST.read_text().splitlines())


def release(folder):
    with LIST.open("a") as lines:
        print(folder.name, checksum(folder), file=lines)

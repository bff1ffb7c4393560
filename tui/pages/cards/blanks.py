"""An empty card of each sort that can be written."""

from engine.cards import KINDS
from engine.room.commands import WriteCard

BLANKS = {kind: WriteCard(kind, "") for kind in KINDS} | {"adjective": WriteCard("duo", "", adjective=True)}

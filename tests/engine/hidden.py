"""Every game's secrets. A new game lists its own here."""

from tests.engine.caractere import hidden as caractere
from tests.engine.profiler import hidden as profiler

SECRETS = {"profiler": profiler.SECRETS, "caractere": caractere.SECRETS}

"""A public address for a machine that has none, and the check that friends can reach it."""

import warnings

# Importing asyncssh makes cryptography warn of DSA, which Parlour never offers.
warnings.filterwarnings("ignore", message=r".*\bDSA\b.*", module=r"asyncssh\..*")

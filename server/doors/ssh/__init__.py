"""Serving players over SSH."""

import warnings

# Importing asyncssh makes cryptography warn of DSA, which Parlour never offers.
warnings.filterwarnings("ignore", message=r".*\bDSA\b.*", module=r"asyncssh\..*")

"""One catalogue for each language, and the code that words things from it."""

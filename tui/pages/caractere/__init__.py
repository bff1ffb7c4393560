"""The pages of Caractère."""

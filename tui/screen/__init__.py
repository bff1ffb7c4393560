"""The full-screen interface: a Textual app that shows pages."""

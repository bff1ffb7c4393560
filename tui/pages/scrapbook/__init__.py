"""The room's Scrapbook part."""

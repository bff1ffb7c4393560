"""The scrapbook as one HTML file."""

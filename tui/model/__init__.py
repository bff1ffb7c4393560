"""What every medium works from: pages, figures, and the link to the hub. It knows no medium."""

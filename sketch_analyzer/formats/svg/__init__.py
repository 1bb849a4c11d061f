"""SVG: read as a viewer shows it, and written so that it reads back whole."""

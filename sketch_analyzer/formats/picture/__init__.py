"""Pictures: traced into strokes when read, and drawn in plain ink when written."""

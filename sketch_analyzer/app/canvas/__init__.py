"""The paper: painting the drawing, and the tools that work on it."""

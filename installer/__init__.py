"""The Windows installer. `build` makes it on Linux, and `check` tries it under Wine."""

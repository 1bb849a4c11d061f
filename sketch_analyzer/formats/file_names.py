"""Names that a file can have on any system, and so on any USB stick."""

import re

LONGEST_NAME = 80  # Bytes. Two such names and a suffix fit any file system.
_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
_DEVICES = re.compile(r"(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³]) *(\.|$)", re.IGNORECASE)


def file_name(text: str) -> str:
    """The text, changed and shortened as far as needed to be all or part of a file's name."""
    plain = " ".join(_FORBIDDEN.sub(" ", text).split())
    name = plain.encode(errors="ignore")[:LONGEST_NAME].decode(errors="ignore").strip(". ")
    return f"_{name}" if _DEVICES.match(name) else name or "untitled"

"""`add` puts the command's folder on the user's PATH, and `remove` takes it off.

NSIS could do this itself, but it cuts off a PATH of over 1,024 characters.
"""

import sys
import winreg
from pathlib import Path

folder = Path(__file__).with_name("command")
with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
    try:
        path, kind = winreg.QueryValueEx(key, "Path")
    except FileNotFoundError:
        path, kind = "", winreg.REG_EXPAND_SZ
    entries = [entry for entry in path.split(";") if Path(entry) != folder] if path else []
    if sys.argv[1] == "add":
        entries.append(str(folder))
    winreg.SetValueEx(key, "Path", 0, kind, ";".join(entries))

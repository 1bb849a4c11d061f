"""Pictures of sketches and of the character, shared by the window and the commands.

Nothing is imported here, so that pygame loads only with a module that draws.
"""

import os

# pygame greets on standard output, where `--json` promises nothing but JSON.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

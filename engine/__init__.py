"""The Tumblebox engine: packs, rules, the shell and the command line."""

import sys

try:
    from engine.moved import OldPaths
except KeyboardInterrupt:  # This runs before the command line can catch Ctrl+C.
    sys.exit(130)

sys.meta_path.append(OldPaths())

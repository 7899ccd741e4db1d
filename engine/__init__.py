"""The Tumblebox engine: packs, rules, the shell and the command line."""

import sys

from engine.moved import OldPaths

sys.meta_path.append(OldPaths())

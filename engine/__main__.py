"""`python -m engine` is the `tumblebox` command."""

import sys

try:
    from engine.cli.app import main
except KeyboardInterrupt:  # From here on, `main` catches it.
    sys.exit(130)

if __name__ == "__main__":
    main()

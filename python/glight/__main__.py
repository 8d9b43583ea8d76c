"""`python -m glight` is the `glight` command."""

import sys

from glight.cli import main

if __name__ == "__main__":
    sys.exit(main())

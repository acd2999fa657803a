"""`python -m feltwork`."""

import sys

from feltwork.cli import main

if __name__ == "__main__":
    sys.exit(main())

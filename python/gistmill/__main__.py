"""The `gistmill` command, which is the same code as the binary."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's own handler would not run before the command had ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["gistmill", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())

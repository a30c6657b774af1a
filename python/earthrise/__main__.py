"""`python -m earthrise` is the program that came with the package."""

import os
import signal
import sys

from ._abi import place_of


def main() -> None:
    # Python ignores this signal, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(place_of("program"), ["earthrise", *sys.argv[1:]])


if __name__ == "__main__":
    main()

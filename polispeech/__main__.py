"""`python -m polispeech`."""

import sys

from polispeech.cli import main

sys.exit(main())

"""`python -m alongside_trainer`, which is the form that `torchrun` starts."""

import sys

from alongside_trainer.cli import main

sys.exit(main())

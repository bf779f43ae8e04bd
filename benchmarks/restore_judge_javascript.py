"""What the TypeScript compiler says of a file (`make` installs it with the extension)."""

from functools import partial
from pathlib import Path

from restore_judges import program

judge = partial(program, "node", Path(__file__).with_name("restore_judge.cjs"))

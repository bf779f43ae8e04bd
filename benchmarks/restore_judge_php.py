"""What PHP's own parser says of a file."""

from functools import partial
from pathlib import Path

from restore_judges import program

judge = partial(program, "php", Path(__file__).with_name("restore_judge.php"))

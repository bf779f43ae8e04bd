"""What Prism, Ruby's own parser since 3.4, says of a file."""

from functools import partial
from pathlib import Path

from restore_judges import program

judge = partial(program, "ruby", Path(__file__).with_name("restore_judge.rb"))

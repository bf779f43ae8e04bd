"""What javac says of a file. It needs a JDK, 17 or later."""

from functools import partial
from pathlib import Path

from restore_judges import program

judge = partial(program, "java", Path(__file__).with_name("RestoreJudge.java"))

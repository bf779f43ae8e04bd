"""The argument parser of both programs."""

from argparse import ArgumentParser
from typing import NoReturn

from alongside.redaction import without_credentials


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """The message may repeat a misplaced argument, such as an address with a password."""
        super().error(without_credentials(message))

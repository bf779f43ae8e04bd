"""The failures that the command line reports in one line."""


class TrainerError(Exception):
    """The job cannot be done. The message says what is needed."""

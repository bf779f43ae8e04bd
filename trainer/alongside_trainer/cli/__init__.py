"""The `alongside-train` command.

Each command is a module with `add_arguments` and `run`. Only the one in use is imported, since
torch alone takes seconds.
"""


def main() -> int:
    try:
        from alongside.cli.process import run_program

        return run_program("alongside-train", "alongside_trainer.cli.dispatch")
    except KeyboardInterrupt:  # It came before `run_program` took charge.
        return 130

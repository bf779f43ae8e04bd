"""The language server: the only code that knows pygls, URIs and position encodings."""

import gc
import os
import sys


def serve() -> int:
    """Speak the protocol on standard input and output until the editor leaves.

    Returns the process's exit status.
    """
    # One stray print, ours or a library's, would break the framing. So the protocol gets a
    # private copy of the descriptor, before anything is imported, and the rest goes to stderr.
    output = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())

    from alongside.lsp.server import run_server
    from alongside.lsp.watchdog import exit_when_unread

    # What is imported lives for good, and walking it would stall a keystroke now and then.
    gc.freeze()
    # Python's usual 5 ms is longer than a request should wait for the indexer's thread.
    sys.setswitchinterval(0.0005)
    exit_when_unread(output.fileno())
    return run_server(sys.stdin.buffer, output)

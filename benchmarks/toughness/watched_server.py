"""The real server, with one more request that tells what it holds, and a cap on each message."""

import resource
import signal
import sys
import zlib

from alongside.lsp import serve
from alongside.lsp.server import HANDLERS

_MOST_BYTES = 2 * 2**30


def checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="surrogatepass"))


def _held(session, params):
    """Each buffer's checksum, once the code that is read from it is known to have the same text."""
    for uri, document in session.documents.items():
        buffer, text = session.buffers[uri], document.source().text
        assert text.startswith(buffer.text, document.offset_of(buffer, 0)), uri
    return {uri: checksum(buffer.text) for uri, buffer in session.buffers.items()}


def _capped(handler, seconds):
    def handle(session, params):
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
        signal.setitimer(signal.ITIMER_PROF, 3 * seconds)  # Ends a process that is stuck in C.
        try:
            return handler(session, params)
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            signal.setitimer(signal.ITIMER_PROF, 0)

    return handle


def _stall(number, frame):
    raise RuntimeError("stalled")


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))
    signal.signal(signal.SIGVTALRM, _stall)
    HANDLERS.update(
        {method: _capped(each, float(sys.argv[1])) for method, each in HANDLERS.items()}
    )
    HANDLERS["toughness/held"] = _held
    sys.exit(serve())

import os
import sys

import pytest
from support.frames import frame

# A real server, in which one request never ends.
BUSY_SERVER = """
import re
from alongside.lsp import serve, server, watchdog

def in_python(*_):
    while True:
        pass

def in_c(*_):
    re.match("(a*)*b", "a" * 100)

watchdog._CHECK_SECONDS, watchdog._STUCK_PROCESSOR_SECONDS = 0.1, 1
server.HANDLERS.update(in_python=in_python, in_c=in_c)
serve()
"""


@pytest.mark.skipif(os.name == "nt", reason="needs poll and a processor timer")
@pytest.mark.parametrize("method", ["in_python", "in_c"])
def test_a_busy_server_ends_when_its_editor_has_gone(start, method):
    server = start([sys.executable, "-c", BUSY_SERVER])
    server.stdin.write(frame(method, {}, id=2))
    server.stdin.close()
    server.stdout.close()
    assert server.wait(30) != 0

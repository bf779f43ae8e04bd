"""The protocol as bytes, for tests of the server as a process."""

import json

DEADLINE_SECONDS = 120


def frame(method, params=None, id=None):
    message = {"jsonrpc": "2.0", "method": method, "params": params}
    body = json.dumps(message if id is None else message | {"id": id}, ensure_ascii=False).encode()
    return b"Content-Length: %d\r\n\r\n%b" % (len(body), body)


def read_frame(stream):
    length = int(stream.readline().removeprefix(b"Content-Length: "))
    while stream.readline() != b"\r\n":
        pass
    return json.loads(stream.read(length))


def ask(server, *frames):
    server.stdin.write(b"".join(frames))
    server.stdin.flush()
    return read_frame(server.stdout)


def opening(path, text, language):
    item = {"uri": path.as_uri(), "languageId": language, "version": 1, "text": text}
    return frame("textDocument/didOpen", {"textDocument": item})


def hovering(path, character):
    position = {"line": 0, "character": character}
    params = {"textDocument": {"uri": path.as_uri()}, "position": position}
    return frame("textDocument/hover", params, id=2)

"""JSON-RPC by pygls, with messages left as plain JSON.

Turning messages into lsprotocol's classes and back would cost more than ranking does, and
preparing its converter would delay the first answer. The tests' client checks the shapes.
"""

from typing import Any

import attrs
from cattrs import Converter
from lsprotocol.types import ResponseError, ResponseErrorMessage
from pygls.protocol import (
    JsonRPCNotification,
    JsonRPCProtocol,
    JsonRPCRequestMessage,
    JsonRPCResponseMessage,
)
from pygls.protocol.json_rpc import RPCMessage

Json = dict[str, Any]


class PlainProtocol(JsonRPCProtocol):
    def structure_message(self, data: Json) -> object:
        if "jsonrpc" not in data:
            return data
        version, params = data["jsonrpc"], data.get("params") or {}
        if "id" not in data:
            return JsonRPCNotification(data.get("method", ""), version, params)
        if "method" in data:
            return JsonRPCRequestMessage(data["id"], data["method"], version, params)
        if error := data.get("error"):
            return ResponseErrorMessage(data["id"], ResponseError(error["code"], error["message"]))
        return JsonRPCResponseMessage(data["id"], version, data.get("result"))

    def handle_message(self, message: RPCMessage) -> None:
        # pygls's own way to a handler costs more than a keystroke's handler does. Nothing handles
        # a cancellation, since a request is answered before the next message is read.
        if isinstance(message, JsonRPCNotification):
            if handler := self.fm.features.get(message.method):
                handler(message.params)
        elif isinstance(message, JsonRPCRequestMessage):
            self._handle_request(message.id, message.method, message.params)
        else:
            super().handle_message(message)


def envelope_converter() -> Converter:
    """Unwraps a message's envelope, and leaves what is inside it to the JSON encoder."""
    converter = Converter()
    converter.register_unstructure_hook_func(
        attrs.has, lambda envelope: attrs.asdict(envelope, recurse=False)
    )
    return converter

"""pygls's JSON-RPC layer, with lsprotocol's types for every standard message.

pygls's `LanguageServer` is not used. It keeps a second copy of each buffer, and splits that into
lines at form feeds too, which no editor does.
"""

from typing import Any

from lsprotocol.types import METHOD_TO_TYPES
from pygls.exceptions import JsonRpcException, JsonRpcInvalidRequest, JsonRpcParseError
from pygls.protocol import JsonRPCProtocol, JsonRPCRequestMessage

Json = dict[str, Any]
"""The parameters or the result of one of Alongside's own requests."""

INVALID_MESSAGE = "$/invalidMessage"
"""Stands in for a request that could not be read. Its parameter is the error to answer with."""


class Protocol(JsonRPCProtocol):
    def get_message_type(self, method: str) -> type[Any] | None:
        return METHOD_TO_TYPES[method][0] if method in METHOD_TO_TYPES else None

    def get_result_type(self, method: str) -> type[Any] | None:
        return METHOD_TO_TYPES[method][1] if method in METHOD_TO_TYPES else None

    def structure_message(self, data: Json) -> Any:
        """Return a message as its class. pygls calls this for every object in a message."""
        if data.get("jsonrpc") != self.VERSION:
            return data
        if "method" in data:
            data.setdefault("params", None)
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            # Left to pygls, the request would get no answer.
            return _invalid(data["id"], error) if "id" in data and "method" in data else None

    def handle_message(self, message: Any) -> None:
        if message is not None:
            super().handle_message(message)

    def refuse_unreadable(self, fault: Exception, kind: object) -> None:
        """Answer something that is not JSON, or is no message, and so has no id."""
        is_json = not isinstance(fault, ValueError | RecursionError)
        self.handle_message(
            _invalid(None, (JsonRpcInvalidRequest if is_json else JsonRpcParseError)())
        )


def _invalid(request_id: Any, error: JsonRpcException) -> JsonRPCRequestMessage:
    return JsonRPCRequestMessage(request_id, INVALID_MESSAGE, Protocol.VERSION, error)

"""JSON-RPC by pygls, with messages left as plain JSON.

Turning messages into lsprotocol's classes and back would cost more than ranking does, and
preparing its converter would delay the first answer. The tests' client checks the shapes.
"""

import logging
from collections.abc import Callable
from typing import Any

import attrs
from cattrs import Converter
from lsprotocol.types import ResponseError
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInternalError,
    JsonRpcInvalidRequest,
    JsonRpcParseError,
)
from pygls.protocol import JsonRPCProtocol

Json = dict[str, Any]


class PlainProtocol(JsonRPCProtocol):
    """Hands each call straight to `answer`, since pygls's way there costs more than a keystroke.

    Nothing is ever cancelled, as a request is answered before the next message is read.
    """

    # pygls gives this to the JSON decoder as its hook for each object, and None means no hook.
    structure_message = None  # type: ignore[assignment]

    answer: Callable[[str, Json], object]
    """Takes a request's or a notification's method and parameters."""
    afterwards: Callable[[str], None]
    """Takes a request's method once its answer is on its way."""

    def handle_message(self, message: Any) -> None:
        if "method" not in message:
            error = message.get("error")
            error = error and ResponseError(error["code"], error["message"])
            self._handle_response(message["id"], message.get("result"), error)
            return
        reply: Json
        try:
            reply = {"result": self.answer(message["method"], message.get("params") or {})}
        except JsonRpcException as refusal:
            reply = {"error": refusal.to_response_error()}
        except Exception as fault:
            logging.getLogger(__name__).exception("Could not handle %s", message["method"])
            reply = {"error": JsonRpcInternalError(repr(fault)).to_response_error()}
        if "id" in message:
            self._send_data({"jsonrpc": self.VERSION, "id": message["id"], **reply})
            self.afterwards(message["method"])

    def refuse_unread(self, fault: Exception, kind: object) -> None:
        """A message that is not JSON, or is no message, has no id to answer to."""
        is_json = not isinstance(fault, ValueError | RecursionError)
        error = (JsonRpcInvalidRequest if is_json else JsonRpcParseError)().to_response_error()
        self._send_data({"jsonrpc": self.VERSION, "id": None, "error": error})


def envelope_converter() -> Converter:
    """Unwraps a message's envelope, and leaves what is inside it to the JSON encoder."""
    converter = Converter()
    converter.register_unstructure_hook_func(
        attrs.has, lambda envelope: attrs.asdict(envelope, recurse=False)
    )
    return converter

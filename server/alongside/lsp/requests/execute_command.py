"""workspace/executeCommand: shows a package manager's command. Nothing is ever run."""

from lsprotocol.types import MessageType
from pygls.exceptions import JsonRpcInvalidParams

from alongside.advice.dependencies import Declaration
from alongside.lsp.protocol import Json
from alongside.lsp.session import Session

SHOW_COMMAND = "alongside.showCommand"


def command_for(declaration: Declaration) -> Json:
    arguments = [
        declaration.command,
        str(declaration.folder),
        *[declaration.instruction] * declaration.by_hand,
    ]
    return {"title": declaration.command, "command": SHOW_COMMAND, "arguments": arguments}


def execute_command(session: Session, params: Json) -> None:
    match params:
        case {"command": name, "arguments": [command, folder, *wording]} if name == SHOW_COMMAND:
            session.say(
                str(wording[0]) if wording else f"In {folder}, run: {command}", MessageType.Info
            )
        case _:
            raise JsonRpcInvalidParams(f"The only command is {SHOW_COMMAND}(command, folder).")

"""workspace/executeCommand: shows a package manager's command. Nothing is ever run."""

from lsprotocol.types import MessageType
from pygls.exceptions import JsonRpcInvalidParams

from alongside.advice.dependencies import Declaration
from alongside.lsp.protocol import Json
from alongside.lsp.session import Session

SHOW_COMMAND = "alongside.showCommand"


def command_for(declaration: Declaration) -> Json:
    arguments = [declaration.command, str(declaration.folder)]
    return {"title": declaration.command, "command": SHOW_COMMAND, "arguments": arguments}


def execute_command(session: Session, params: Json) -> None:
    match params:
        case {"command": name, "arguments": [command, folder]} if name == SHOW_COMMAND:
            session.say(f"In {folder}, run: {command}", MessageType.Info)
        case _:
            raise JsonRpcInvalidParams(f"The only command is {SHOW_COMMAND}(command, folder).")

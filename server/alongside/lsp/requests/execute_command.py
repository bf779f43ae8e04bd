"""workspace/executeCommand: tells the user of a step that is left to them. Nothing is ever run."""

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from alongside.advice.dependencies import Declaration
from alongside.lsp.protocol import Json
from alongside.lsp.session import Session
from alongside.quoting import for_shell

SHOW_COMMAND = "alongside.showCommand"


def instruction_for(session: Session, declaration: Declaration) -> Json:
    """Return a `message`, with a `command` to run in a `folder` or a `snippet` for a manifest."""
    if declaration.by_hand:
        return {"message": declaration.instruction, "snippet": declaration.command}
    command = for_shell(declaration.command, session.settings.shell)
    message = declaration._replace(command=command).instruction
    return {"message": message, "command": command, "folder": str(declaration.folder)}


def command_showing(instruction: Json) -> types.Command:
    return types.Command(instruction["message"], SHOW_COMMAND, arguments=[instruction])


def execute_command(session: Session, params: types.ExecuteCommandParams) -> None:
    match params.arguments:
        case [{"message": str(message)}] if params.command == SHOW_COMMAND:
            session.say(message, types.MessageType.Info)
        case _:
            raise JsonRpcInvalidParams(f"The only command is {SHOW_COMMAND}({{message}}).")

"""workspace/executeCommand: shows a package manager's command. Nothing is ever run."""

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from alongside.advice.dependencies import Declaration
from alongside.lsp.session import Session

SHOW_COMMAND = "alongside.showCommand"


def command_for(declaration: Declaration) -> types.Command:
    arguments = [
        declaration.command,
        str(declaration.folder),
        *[declaration.instruction] * declaration.by_hand,
    ]
    return types.Command(declaration.command, SHOW_COMMAND, arguments=arguments)


def command_to_say(note: str) -> types.Command:
    return types.Command(note, SHOW_COMMAND, arguments=["", "", note])


def execute_command(session: Session, params: types.ExecuteCommandParams) -> None:
    match params.arguments:
        case [command, folder, *wording] if params.command == SHOW_COMMAND:
            session.say(
                str(wording[0]) if wording else f"In {folder}, run: {command}",
                types.MessageType.Info,
            )
        case _:
            raise JsonRpcInvalidParams(f"The only command is {SHOW_COMMAND}(command, folder).")

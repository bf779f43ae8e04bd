import { type Terminal, window } from "vscode";

// Some shells never say that they are ready.
const LONGEST_WAIT_MS = 3000;

/** In a new terminal, since an old one may hold half a line or a running program. */
export async function typeInTerminal(command: string, folder?: string): Promise<void> {
  // A line break would press Enter for the user.
  if (/\p{Cc}/u.test(command)) throw new Error("The install command is not a single line.");
  // Python's extension types an activation, and Enter, into each terminal that is not born hidden.
  const terminal = window.createTerminal({ name: "Install", cwd: folder, hideFromUser: true });
  terminal.show();
  await prompt(terminal);
  terminal.sendText(command, false);
}

/** What is typed before the prompt shows twice. */
function prompt(terminal: Terminal): Promise<void> {
  return new Promise((resolve) => {
    const finish = () => {
      listener.dispose();
      resolve();
    };
    const listener = window.onDidChangeTerminalShellIntegration((change) => {
      if (change.terminal === terminal) finish();
    });
    setTimeout(finish, LONGEST_WAIT_MS);
  });
}

import { env, window } from "vscode";
import { plain } from "./messages";
import type { Instruction } from "./protocol";
import { typeInTerminal } from "./terminal";

/** Tells the user of a step that is left to them, with buttons that take them most of the way. */
export async function showInstruction(instruction: Instruction): Promise<void> {
  const { message, command, folder, snippet } = instruction;
  const text = command ?? snippet;
  const choices = [...(command ? ["Type in Terminal"] : []), ...(text ? ["Copy"] : [])];
  const choice = await window.showInformationMessage(plain(message), ...choices);
  if (choice === "Copy" && text) await env.clipboard.writeText(text);
  else if (choice && command) await typeInTerminal(command, folder);
}

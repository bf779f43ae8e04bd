/** Offers the server's tools to the editor's agent. */

import * as vscode from "vscode";
import type { Server } from "./server";

/** What VS Code 1.101 added. The types that we build with are those of our least version. */
interface McpApi {
  lm: {
    registerMcpServerDefinitionProvider?: (
      id: string,
      provider: {
        provideMcpServerDefinitions(): Definition[];
        resolveMcpServerDefinition(definition: Definition): Promise<Definition>;
      },
    ) => vscode.Disposable;
  };
  McpStdioServerDefinition: new (
    label: string,
    command: string,
    args: string[],
    env: Record<string, string | null>,
    version: string,
  ) => Definition;
}

interface Definition {
  command: string;
  args: string[];
  cwd?: vscode.Uri | undefined;
}

/** Does nothing in an editor that has no such API. A new `version` makes it list the tools anew. */
export function offerTools(server: Server, version: string): vscode.Disposable | undefined {
  const api = vscode as unknown as McpApi;
  return api.lm.registerMcpServerDefinitionProvider?.("alongside", {
    // The editor asks this of its own accord, so it must not begin a set-up.
    provideMcpServerDefinitions: () => [
      // A relative PYTHONPATH would lead to the workspace's own modules.
      new api.McpStdioServerDefinition(
        "Alongside",
        "alongside",
        ["mcp"],
        { PYTHONPATH: null },
        version,
      ),
    ],
    async resolveMcpServerDefinition(definition) {
      const [command, ...args] = (await server.running()).command;
      const cwd = vscode.workspace.workspaceFolders?.[0]?.uri;
      return Object.assign(definition, { command, args: [...args, "mcp"], cwd });
    },
  });
}

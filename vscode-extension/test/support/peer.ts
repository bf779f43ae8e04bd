import { readFileSync } from "node:fs";
import * as path from "node:path";

const PEER = {
  name: "peer",
  publisher: "tests",
  version: "1.0.0",
  engines: { vscode: "^1.91.0" },
  main: "peer.js",
  activationEvents: ["onLanguage:python"],
  contributes: { commands: [{ command: "peer.callTool", title: "Call a Tool" }] },
};

/** A profile with a main Python server. */
export const WITH_PEER = () => ({
  env: { PEER: path.resolve("../.tools/peer/bin/ty") },
  files: {
    "extensions/tests.peer-1.0.0/package.json": JSON.stringify(PEER),
    "extensions/tests.peer-1.0.0/peer.js": readFileSync("dist/test/peer.js", "utf8"),
  },
});

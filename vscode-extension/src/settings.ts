import { workspace } from "vscode";
import { type Machine, thisMachine } from "./machine";

export function textSetting(name: "serverPath" | "python" | "modelSource"): string {
  const value = workspace.getConfiguration("alongside").get<unknown>(name);
  return typeof value === "string" ? value.trim() : "";
}

/** This machine, with the editor's proxy for the programs that download. */
export function connectedMachine(): Machine {
  const machine = thisMachine();
  const proxy = workspace.getConfiguration("http").get<string>("proxy");
  const proxies = proxy ? { http_proxy: proxy, https_proxy: proxy } : {};
  // Windows spells it "Path", which only the real environment forgives.
  return { ...machine, env: { ...machine.env, PATH: machine.env.PATH, ...proxies } };
}

import type { DocumentSelector } from "vscode-languageclient";

const LANGUAGES = [
  "python",
  "javascript",
  "javascriptreact",
  "typescript",
  "typescriptreact",
  "vue",
  "svelte",
  "astro",
];
const SCHEMES = ["file", "untitled", "vscode-notebook-cell"];

// By name, since VS Code has no language for most of these. The server has the last word.
const MANIFESTS = [
  "**/{pyproject.toml,Pipfile,setup.cfg,tox.ini,package.json}",
  "**/*[Rr]equirements*.{txt,in}",
  "**/requirements/*.{txt,in}",
  "**/environment*.{yml,yaml}",
];

export const documentSelector: DocumentSelector = [
  ...LANGUAGES.flatMap((language) => SCHEMES.map((scheme) => ({ language, scheme }))),
  ...MANIFESTS.map((pattern) => ({ pattern, scheme: "file" })),
];

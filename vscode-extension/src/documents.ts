import { languages, type TextDocument, workspace } from "vscode";
import type { TextDocumentFilter } from "vscode-languageclient";

/** The server's languages, each with its name for people and the editor's ids for it. */
export const LANGUAGES = {
  python: { title: "Python", ids: ["python"] },
  javascript: {
    title: "JavaScript and TypeScript",
    ids: [
      "javascript",
      "javascriptreact",
      "typescript",
      "typescriptreact",
      "vue",
      "svelte",
      "astro",
    ],
  },
  java: { title: "Java", ids: ["java"] },
  csharp: { title: "C#", ids: ["csharp"] },
  php: { title: "PHP", ids: ["php"] },
  ruby: { title: "Ruby", ids: ["ruby"] },
};
const SCHEMES = ["file", "untitled", "vscode-notebook-cell"];

const INCLUDING =
  "**/{pyproject.toml,setup.cfg,setup.py,tox.ini,*requirements*.txt,*requirements*.in}";

// By name, since VS Code has no language for most of these. The server has the last word.
const PATTERNS = [
  "**/*.{vue,svelte,astro}",
  "**/{pyproject.toml,Pipfile,setup.cfg,tox.ini,package.json,composer.json}",
  "**/*[Rr]equirements*.{txt,in}",
  "**/requirements/*.{txt,in}",
  "**/environment*.{yml,yaml}",
  "**/{pom.xml,build.gradle,build.gradle.kts,settings.gradle,settings.gradle.kts,*.versions.toml}",
  "**/{*.csproj,*.props,*.targets,packages.config}",
  "**/{Gemfile*,*.gemfile,gems.rb,*.gemspec}",
];

const CODE = Object.values(LANGUAGES)
  .flatMap(({ ids }) => ids)
  .flatMap((language) => SCHEMES.map((scheme) => ({ language, scheme })));
const SERVED = [...CODE, ...PATTERNS.map((pattern) => ({ pattern, scheme: "file" }))];
/** What VS Code calls a list of requirements that a manifest includes under some other name. */
const LISTS = ["pip-requirements", "plaintext"].map((language) => ({ language, scheme: "file" }));

/** A manifest can include a file of any name, which the server must not edit from stale text. */
export const SENT = [...CODE, { scheme: "file" }] satisfies TextDocumentFilter[];
export const COMPLETED = [...SERVED, ...LISTS] satisfies TextDocumentFilter[];

export function isServed(document: TextDocument): boolean {
  return languages.match(SERVED, document) > 0;
}

/** Whether a document is served, or may be a list that a Python project's manifest includes. */
export async function needsServer(document: TextDocument): Promise<boolean> {
  if (isServed(document)) return true;
  if (!languages.match(LISTS, document)) return false;
  return (await workspace.findFiles(INCLUDING, undefined, 1)).length > 0;
}

export function titleOf(language: string): string {
  return Object.entries(LANGUAGES).find(([name]) => name === language)?.[1].title ?? language;
}

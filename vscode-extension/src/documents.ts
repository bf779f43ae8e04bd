import { languages, type TextDocument } from "vscode";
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

export const documentSelector = [
  ...Object.values(LANGUAGES)
    .flatMap(({ ids }) => ids)
    .flatMap((language) => SCHEMES.map((scheme) => ({ language, scheme }))),
  ...PATTERNS.map((pattern) => ({ pattern, scheme: "file" })),
] satisfies TextDocumentFilter[];

export function isServed(document: TextDocument): boolean {
  return languages.match(documentSelector, document) > 0;
}

export function titleOf(language: string): string {
  return Object.entries(LANGUAGES).find(([name]) => name === language)?.[1].title ?? language;
}

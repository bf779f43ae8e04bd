// Answers each line of JSON with the TypeScript compiler's `Reading` of it: see restore_judges.py.
const readline = require("node:readline");
const ts = require("../vscode-extension/node_modules/typescript");

const KINDS = { ".ts": "ts", ".mts": "ts", ".cts": "ts", ".tsx": "tsx" };
const COMPONENTS = [".vue", ".svelte", ".astro"];
const SCRIPT = /^---\n([^]*?)^---|<script(?:[^>"]|"[^"]*")*>([^]*?)<\/script>/gm;

function isRequire(node) {
  while (node && (ts.isPropertyAccessExpression(node) || ts.isCallExpression(node))) {
    if (ts.isCallExpression(node) && node.expression.getText() === "require") return true;
    node = node.expression;
  }
  return false;
}

/** The names that a statement imports, or undefined if it is no import. */
function importedBy(statement) {
  if (ts.isImportEqualsDeclaration(statement)) return [statement.name];
  if (ts.isImportDeclaration(statement)) {
    const { name, namedBindings: more } = statement.importClause ?? {};
    return [name, more?.name, ...(more?.elements ?? []).map((one) => one.name)].filter(Boolean);
  }
  const declarations = statement.declarationList?.declarations;
  if (!declarations?.every((one) => isRequire(one.initializer))) return undefined;
  return declarations.flatMap(({ name }) => name.elements?.map((one) => one.name) ?? [name]);
}

function isReference(node) {
  const { parent } = node;
  if (ts.isShorthandPropertyAssignment(parent)) return true;
  if (ts.isExportSpecifier(parent)) {
    return !parent.parent.parent.moduleSpecifier && (parent.propertyName ?? parent.name) === node;
  }
  if (parent.tagName === node && /^[a-z]/.test(node.text)) return false;
  const isQualified = ts.isQualifiedName(parent) && parent.right === node;
  return !isQualified && ![parent.name, parent.propertyName, parent.label].includes(node);
}

function read({ text, suffix }) {
  const isComponent = COMPONENTS.includes(suffix);
  const code = isComponent ? [...text.matchAll(SCRIPT)].map((m) => m[1] ?? m[2]).join("\n") : text;
  const name = `file.${isComponent ? "ts" : (KINDS[suffix] ?? "jsx")}`;
  const file = ts.createSourceFile(name, code, ts.ScriptTarget.Latest, true);
  const options = { noLib: true, noResolve: true, allowJs: true, types: [] };
  const host = { ...ts.createCompilerHost(options), getSourceFile: () => file };
  const checker = ts.createProgram([name], options, host).getTypeChecker();

  const reading = { errors: file.parseDiagnostics.length, code: [], imports: [], late: [] };
  reading.prologue = [ts.getShebang(code) ?? ""];
  reading.comments = code.match(/\/\/.*|\/\*.*/g) ?? [];
  const missing = new Set();
  const mentioned = new Set();
  const visit = (node) => {
    if (ts.isIdentifier(node) && isReference(node)) {
      const found = checker.resolveName(node.text, node, ts.SymbolFlags.All, false);
      const isDeclared = found?.declarations?.some((one) => !ts.isIdentifier(one));
      if (!isDeclared) missing.add(node.text);
      mentioned.add(node.text);
    }
    ts.forEachChild(node, visit);
  };
  for (const [index, statement] of file.statements.entries()) {
    const names = importedBy(statement)?.map((one) => one.getText());
    const isText = ts.isExpressionStatement(statement) && ts.isStringLiteral(statement.expression);
    if (isText && index === reading.prologue.length - 1) reading.prologue.push(statement.getText());
    if (names) reading.imports.push(...names);
    else reading.code.push(statement.getText());
    reading.late.push(...(names ?? []).filter((one) => mentioned.has(one)));
    visit(statement);
  }
  return { ...reading, undefined: [...missing] };
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(JSON.stringify(read(JSON.parse(line))));
});

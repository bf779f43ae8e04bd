/** Manages models by running `alongside models`, since the server itself opens no socket. */

import * as path from "node:path";
import { ConfigurationTarget, QuickPickItemKind, Uri, window, workspace } from "vscode";
import { titleOf } from "./documents";
import { messageOf, plain, withProgress } from "./messages";
import { run } from "./run";
import { withoutSecrets } from "./secrets";
import type { Server } from "./server";
import { connectedMachine, textSetting } from "./settings";

interface Listed {
  language: string;
  source: string;
  origin: string | null;
  libraries: number | null;
  problem: string | null;
}

interface Choice {
  label: string;
  description?: string;
  kind?: QuickPickItemKind;
  act?: () => Promise<void>;
}

const PACKS = { "Model packs": ["pack"] };

export class Models {
  constructor(
    private readonly server: Server,
    private readonly onChange: () => void,
  ) {}

  manage(): Promise<void> {
    return choose("Models", this.choices());
  }

  private async choices(): Promise<Choice[]> {
    const listed = JSON.parse(await this.run(["list", "--json"])) as Listed[];
    return [
      ...listed.map((model) => ({
        label: titleOf(model.language),
        description: describe(model),
        act: () => this.manageOne(model),
      })),
      { label: "", kind: QuickPickItemKind.Separator },
      this.pulling(),
      { label: "$(folder-opened) Import from a File", act: () => this.import() },
    ];
  }

  private manageOne({ language, source }: Listed): Promise<void> {
    const removing = {
      label: "$(discard) Go Back to the Shipped Model",
      act: () => this.remove(language),
    };
    return choose(`The ${titleOf(language)} model`, [
      this.pulling(language),
      { label: "$(save) Export to a File", act: () => this.export(language) },
      ...(["imported", "pulled"].includes(source) ? [removing] : []),
    ]);
  }

  private pulling(...language: string[]): Choice {
    return {
      label: "$(cloud-download) Pull from Your Source",
      description: withoutSecrets(textSetting("modelSource")),
      act: async () => {
        const pull = (source: string) =>
          this.change("Pulling", "pull", ...language, ...(source ? [`--from=${source}`] : []));
        try {
          // Without the setting, the command line may have a stored source of its own.
          await pull(textSetting("modelSource"));
        } catch (error) {
          if (!messageOf(error).includes("no source of models is set")) throw error;
          const source = await askForSource();
          if (source) await pull(source);
        }
      },
    };
  }

  private async import(): Promise<void> {
    const [file] = (await window.showOpenDialog({ title: "Import a model", filters: PACKS })) ?? [];
    if (file) await this.change("Importing", "import", file.fsPath);
  }

  private async export(language: string): Promise<void> {
    const defaultUri = Uri.file(path.join(connectedMachine().home, `${language}.pack`));
    const file = await window.showSaveDialog({ defaultUri, filters: PACKS });
    if (file) await this.change("Exporting", "export", language, `--out=${file.fsPath}`);
  }

  private async remove(language: string): Promise<void> {
    const question = `Delete your ${titleOf(language)} model, and use the shipped one?`;
    if (await window.showWarningMessage(question, { modal: true }, "Delete")) {
      await this.change("Removing", "remove", language);
    }
  }

  private async change(title: string, ...args: string[]): Promise<void> {
    const report = await withProgress(title, (signal) => this.run(args, signal));
    void window.showInformationMessage(plain(report));
    this.onChange();
  }

  private async run(args: string[], signal = new AbortController().signal): Promise<string> {
    const { command } = await this.server.running();
    return run([...command, "models", ...args], { machine: connectedMachine(), signal });
  }
}

function describe({ source, origin, libraries, problem }: Listed): string {
  const from = origin ? `${source} from ${origin}` : source;
  return problem ?? (libraries ? `${libraries.toLocaleString("en")} libraries, ${from}` : from);
}

async function choose(title: string, choices: Choice[] | Promise<Choice[]>): Promise<void> {
  await (await window.showQuickPick(choices, { title }))?.act?.();
}

async function askForSource(): Promise<string | undefined> {
  const source = await window.showInputBox({
    title: "Where does your team publish its models?",
    prompt: "An HTTP(S) address, hf://OWNER/NAME or a folder. It is kept as alongside.modelSource.",
    ignoreFocusOut: true,
  });
  if (source?.trim()) {
    const settings = workspace.getConfiguration("alongside");
    await settings.update("modelSource", source.trim(), ConfigurationTarget.Global);
  }
  return source?.trim();
}

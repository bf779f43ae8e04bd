/** Manages models by running `alongside models`, since the server itself opens no socket. */

import * as path from "node:path";
import {
  ConfigurationTarget,
  type Memento,
  QuickPickItemKind,
  Uri,
  window,
  workspace,
} from "vscode";
import { titleOf } from "./documents";
import { messageOf, plain, withProgress } from "./messages";
import { CommandFailure, run } from "./run";
import { withoutSecrets } from "./secrets";
import type { Server } from "./server";
import { connectedMachine, textSetting } from "./settings";

interface Listed {
  language: string;
  source: string;
  origin: string | null;
  libraries: number | null;
  problem: string | null;
  date: string | null;
  /** The shipped model is newer than the one that the pack was tuned from. */
  outdated: boolean;
}

interface Choice {
  label: string;
  description?: string;
  detail?: string;
  kind?: QuickPickItemKind;
  act?: () => Promise<void>;
}

const SOURCES = "An HTTP(S) address, hf://OWNER/NAME or a folder. It is kept if the pull works.";
const PACKS = { "Model packs": ["pack"] };

export class Models {
  constructor(
    private readonly server: Server,
    private readonly memory: Memento,
    private readonly onChange: () => void,
  ) {}

  manage(): Promise<void> {
    return choose("Models", this.choices());
  }

  /** Offers to update each outdated pack, once for each pack and version of the server. */
  async offerUpdates(): Promise<void> {
    const version = (await this.server.running()).client.initializeResult?.serverInfo?.version;
    for (const { language, date } of (await this.list()).filter(({ outdated }) => outdated)) {
      const [key, pair] = [`outdated ${language}`, [date, version].join(" ")];
      if (this.memory.get(key) === pair) continue;
      await this.memory.update(key, pair);
      const message = `Alongside has a newer ${titleOf(language)} model than your team's pack was tuned from.`;
      if (await window.showInformationMessage(message, "Update")) await this.update(language);
    }
  }

  private async list(): Promise<Listed[]> {
    return JSON.parse(await this.run(["list", "--json"])) as Listed[];
  }

  private update(language: string): Promise<void> {
    return this.change("Updating", "update", language);
  }

  private async choices(): Promise<Choice[]> {
    const listed = await this.list();
    return [
      ...listed.map((model) => ({
        label: titleOf(model.language),
        description: describe(model),
        detail: model.outdated
          ? "The shipped model is newer. Select this one to update it."
          : undefined,
        act: () => this.manageOne(model),
      })),
      { label: "", kind: QuickPickItemKind.Separator },
      ...this.pulling(),
      { label: "$(folder-opened) Import from a File", act: () => this.import() },
    ];
  }

  private manageOne({ language, source, outdated }: Listed): Promise<void> {
    const updating = {
      label: "$(arrow-up) Update",
      description: `alongside models update ${language}`,
      detail: "Moves your private libraries to the newer model",
      act: () => this.update(language),
    };
    const removing = {
      label: "$(discard) Go Back to the Shipped Model",
      act: () => this.remove(language),
    };
    return choose(`The ${titleOf(language)} model`, [
      ...(outdated ? [updating] : []),
      ...this.pulling(language),
      { label: "$(save) Export to a File", act: () => this.export(language) },
      ...(["imported", "pulled"].includes(source) ? [removing] : []),
    ]);
  }

  private pulling(...language: string[]): Choice[] {
    const source = textSetting("modelSource");
    const pullAgain = async () => {
      try {
        // Without the setting, the command line may have a stored source of its own.
        await this.pull(language, source);
      } catch (error) {
        if (!(error instanceof CommandFailure)) throw error;
        const isUnset = error.message.includes("no source of models is set");
        if (isUnset || (await window.showErrorMessage(messageOf(error), "Use Another Source"))) {
          await this.pullFromAnother(language);
        }
      }
    };
    return [
      {
        label: "$(cloud-download) Pull from Your Source",
        description: withoutSecrets(source),
        act: pullAgain,
      },
      { label: "$(edit) Pull from Another Source", act: () => this.pullFromAnother(language) },
    ];
  }

  /** Asks until a source works, and keeps only that one. */
  private async pullFromAnother(language: string[], value = "", prompt = SOURCES): Promise<void> {
    const title = "Where does your team publish its models?";
    const source = (
      await window.showInputBox({ title, prompt, value, ignoreFocusOut: true })
    )?.trim();
    if (!source) return;
    try {
      await this.pull(language, source);
    } catch (error) {
      if (!(error instanceof CommandFailure)) throw error;
      return this.pullFromAnother(language, source, `That did not work: ${messageOf(error)}`);
    }
    const settings = workspace.getConfiguration("alongside");
    await settings.update("modelSource", source, ConfigurationTarget.Global);
  }

  private pull(language: string[], source: string): Promise<void> {
    return this.change("Pulling", "pull", ...language, ...(source ? [`--from=${source}`] : []));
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

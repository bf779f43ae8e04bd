import { mkdtempSync } from "node:fs";
import * as path from "node:path";
import { after, test } from "node:test";
import { Editor } from "./editor";
import { type Files, write } from "./files";
import { Host, type Profile } from "./host";
import { FOLDER } from "./pictures";

interface Setting {
  files: Files;
  settings?: object;
  /** Gives the scenario an editor of its own. */
  profile?: () => Profile;
}

class BrowserDeath extends Error {}

let shared: Host | undefined;

after(() => shared?.stop());

/**
 * A test in a new window on a new folder, with a new server and nothing stored.
 *
 * It is run once more only if the browser itself died.
 */
export function scenario(name: string, setting: Setting, body: (editor: Editor) => Promise<void>) {
  async function attempt(): Promise<void> {
    const { profile, files, settings = {} } = setting;
    const host = profile ? await Host.start(profile()) : (shared ??= await Host.start({}));
    const folder = path.join(mkdtempSync(path.join(host.home, "work-")), "shop");
    const editor = new Editor(host, folder);
    try {
      await host.reset(settings);
      write(folder, files);
      await editor.load();
      await body(editor);
    } catch (error) {
      const file = path.join(FOLDER, `failed - ${name}.png`);
      await host.page.screenshot({ path: file }).catch(() => undefined);
      if (host === shared) shared = undefined;
      throw host.hasBrowserDied ? new BrowserDeath(String(error), { cause: error }) : error;
    } finally {
      if (host !== shared) await host.stop();
    }
  }

  test(name, async (context) => {
    try {
      await attempt();
    } catch (error) {
      if (!(error instanceof BrowserDeath)) throw error;
      context.diagnostic(`The browser died: ${error.message}`);
      await attempt();
    }
  });
}

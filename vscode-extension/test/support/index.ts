import { once } from "node:events";
import { createReadStream, readdirSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import * as path from "node:path";

/** `make editor-test` downloads the server's dependencies to here. */
export const DEPENDENCIES = path.resolve("../.tools/index");

/** A package index on loopback, whose mood a test can set. */
export class Index {
  mood: "serving" | "empty" | "stalling" | "unreachable" = "serving";
  requests = 0;
  private readonly server = createServer((request, response) => {
    this.requests++;
    this.answer(request, response);
  });

  static async start(): Promise<Index> {
    const index = new Index();
    await once(index.server.listen(0, "127.0.0.1").unref(), "listening");
    return index;
  }

  /** Leads pip here, and past whatever this machine has configured. */
  get env(): NodeJS.ProcessEnv {
    const { port } = this.server.address() as AddressInfo;
    return {
      PIP_CONFIG_FILE: "/dev/null",
      PIP_INDEX_URL: `http://127.0.0.1:${String(port)}/simple`,
      PIP_DEFAULT_TIMEOUT: "3600",
      PIP_NO_CACHE_DIR: "1",
    };
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }

  private answer(request: IncomingMessage, response: ServerResponse): void {
    const name = path.basename(decodeURIComponent(request.url ?? ""));
    const wheels = this.mood === "empty" ? [] : readdirSync(DEPENDENCIES);
    if (this.mood === "unreachable") {
      request.socket.destroy();
    } else if (wheels.includes(name)) {
      createReadStream(path.join(DEPENDENCIES, name)).pipe(response);
    } else if (this.mood !== "stalling") {
      // pip passes over the wheels of other projects.
      const links = wheels.map((wheel) => `<a href="/${encodeURIComponent(wheel)}">${wheel}</a>`);
      response.setHeader("Content-Type", "text/html").end(`<!DOCTYPE html>${links.join("\n")}`);
    }
  }
}

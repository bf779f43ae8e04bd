import assert from "node:assert/strict";
import { test } from "node:test";
import { withoutSecrets } from "../src/secrets";

const SHOWN = {
  "https://example.com/packs?sig=secret&expires=1": "https://example.com/packs",
  "https://example.com/packs#secret": "https://example.com/packs",
  "https://me:secret@example.com/packs": "https://example.com/packs",
  "HTTPS://secret@example.com": "HTTPS://example.com",
  "https://me:sec/r@et@example.com/packs": "https://example.com/packs",
  "https://me:sec?ret@example.com/packs": "https://…",
  "https://example.com/packs?user=me@secret": "https://…",
  "https:/me:secret@example.com?sig=secret": "example.com",
  "example.com/packs?sig=secret": "example.com/packs",
  "hf://secret@team/models": "hf://team/models",
  "hf://team/models@refs/pr/1": "hf://team/models@refs/pr/1",
  "/srv/packs": "/srv/packs",
};

test("a model source is shown without its secrets", () => {
  for (const [source, shown] of Object.entries(SHOWN)) assert.equal(withoutSecrets(source), shown);
});

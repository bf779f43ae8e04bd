// Gathers the licences of the bundled packages, which must travel with the bundle.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";

// From the lock file, since esbuild cannot see a package that another has already bundled.
const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
const folders = Object.keys(packages).filter((folder) => folder && !packages[folder].dev);

function notice(folder) {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const files = readdirSync(folder).filter((file) => /^licen[cs]e|notice/i.test(file));
  if (files.length === 0) {
    throw new Error(`${name} is bundled, and has no licence file.`);
  }
  const texts = files.map((file) => readFileSync(`${folder}/${file}`, "utf8").trim());
  return [`${name} ${version}`, ...texts].join("\n\n");
}

const notices = folders.map(notice);
writeFileSync("dist/ThirdPartyNotices.txt", `${notices.join(`\n\n${"-".repeat(80)}\n\n`)}\n`);

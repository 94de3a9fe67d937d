// Puts the script, the style and the compiled library into one page. `build.sh` calls it.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const MOST_BYTES = 2_000_000;

const [destination = ""] = process.argv.slice(2);

/** @param {string} path */
const text = (path) => readFileSync(path, "utf8");

/** @param {string} entry */
function bundle(entry) {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    target: ["chrome111", "firefox121", "safari16.4"],
    legalComments: "eof",
  });
  return outputFiles.map((file) => file.text).join("");
}

const script = bundle("page/main.ts");
// Browsers can unpack only gzip by themselves, which is a third larger than xz.
const xz = ["-6e", "--threads=1", "--check=crc32", "--stdout", "build/binding_bg.wasm"];
const licences = `${text("../LICENSE")}\n\nThe font in the figures:\n\n${text("../FONT-LICENSE")}`;

/** @type {Record<string, string>} */
const slots = {
  script,
  hash: `sha256-${createHash("sha256").update(script).digest("base64")}`,
  worker: bundle("page/worker.ts"),
  style: bundle("page/style/index.css"),
  library: execFileSync("xz", xz, { encoding: "base64", maxBuffer: 10 * MOST_BYTES }),
  licences: licences.replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
};
const page = text("page/index.html").replaceAll(/@@(\w+)@@/g, (slot, name) => slots[name] ?? slot);

const size = Buffer.byteLength(page);
if (size > MOST_BYTES) throw new Error(`the page has ${size} bytes, over its ${MOST_BYTES}`);
writeFileSync(destination, page);
console.log(`${destination}: ${size} bytes`);

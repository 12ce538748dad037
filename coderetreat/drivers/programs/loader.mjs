// Lets Node import what a pair's test runner can: imports with no file ending, or with TypeScript's.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

let original; // their own folder, since the copy that runs has no node_modules
export const initialize = (folder) => (original = folder);

export async function resolve(specifier, context, next) {
  const importer = context.parentURL;
  const compiled = specifier.replace(/\.([cm]?)tsx?$/, ".$1js");
  const stem = compiled.replace(/\.[cm]?js$/, "");
  const endings = [".js", ".mjs", "/index.js"];
  const attempts = specifier.startsWith(".")
    ? [compiled, ...endings.map((ending) => stem + ending)].map((name) => [name, importer])
    : [[specifier, importer], [specifier, pathToFileURL(join(original, "_")).href]];
  for (const [name, parentURL] of attempts) {
    try {
      return await next(name, { ...context, parentURL });
    } catch {
      // The next spelling may be found.
    }
  }
  const path = fileURLToPath(importer);
  const source = [path.replace(/js$/, "ts"), path].find(existsSync);
  const line = readFileSync(source, "utf8").split("\n").findIndex((text) => text.includes(specifier));
  throw new Error(`${source}:${line + 1}: cannot find ${specifier}`);
}

export async function load(url, context, next) {
  if (!/^file:.*\.m?js$/.test(url) || url.includes("/node_modules/")) return next(url, context);
  const source = readFileSync(new URL(url), "utf8");
  // Left to Node, the complaint would be that this file exports nothing.
  const refusal = source.match(/^throw new SyntaxError\((".*")\); \/\/ not compiled$/);
  if (refusal) throw new SyntaxError(JSON.parse(refusal[1]));
  const isAModule = /^\s*(import\b\s*[\w{*"']|export\b\s*[\w{*])/m.test(source);
  return isAModule ? { format: "module", source, shortCircuit: true } : next(url, context);
}

// Lets Node import what a pair's test runner can: TypeScript, and imports with no file ending.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync } from "node:fs";
import module from "node:module";
import { basename, delimiter, dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const require = module.createRequire(import.meta.url);
let original; // their own folder, since the copy that runs has no node_modules
export const initialize = (folder) => (original = folder);

export async function resolve(specifier, context, next) {
  const importer = context.parentURL;
  const stem = specifier.replace(/\.[cm]?js$/, "");
  const endings = [".ts", ".mts", ".js", ".mjs", "/index.ts", "/index.js"];
  const attempts = specifier.startsWith(".")
    ? [specifier, ...endings.map((ending) => stem + ending)].map((name) => [name, importer])
    : [[specifier, importer], [specifier, pathToFileURL(join(original, "_")).href]];
  for (const [name, parentURL] of attempts) {
    try {
      return await next(name, { ...context, parentURL });
    } catch {
      // The next spelling may be found.
    }
  }
  const line = readFileSync(new URL(importer), "utf8").split("\n").findIndex((text) => text.includes(specifier));
  throw new Error(`${fileURLToPath(importer)}:${line + 1}: cannot find ${specifier}`);
}

export async function load(url, context, next) {
  if (!/^file:.*\.([cm]?ts|js)$/.test(url) || url.includes("/node_modules/")) return next(url, context);
  const path = fileURLToPath(url);
  const text = readFileSync(path, "utf8");
  const isAModule = /^\s*(import\b\s*[\w{*"']|export\b\s*[\w{*])/m.test(text);
  if (path.endsWith(".js") && !isAModule) return next(url, context);
  const source = path.endsWith(".js") ? text : withoutTypes(text, path);
  return { format: isAModule ? "module" : "commonjs", source, shortCircuit: true };
}

// By whichever compiler they have, in their project or on the path. No types are checked.
function withoutTypes(text, path) {
  const onPath = process.env.PATH.split(delimiter).flatMap((bin) => [bin, join(bin, "..", "lib")]);
  const paths = [original, ...onPath].flatMap((home) => [home, join(home, "node_modules", "tsx")]);
  const esbuild = found("esbuild", paths);
  if (esbuild) return require(esbuild).transformSync(text, { loader: "ts", sourcefile: path, sourcemap: "inline" }).code;
  const typescript = found("typescript/package.json", paths);
  const isAProgram = typescript && parseInt(require(typescript).version) >= 7; // and not a library
  if (typescript) return isAProgram ? compiledByTsc(dirname(typescript), path) : compiledBy(dirname(typescript), text, path);
  if (module.stripTypeScriptTypes) return module.stripTypeScriptTypes(text, { mode: "transform", sourceMap: true, sourceUrl: path });
  throw new Error("TypeScript needs typescript or tsx to be installed, or else Node 22.13 or newer");
}

function compiledBy(home, text, path) {
  const options = { module: "esnext", target: "es2018", inlineSourceMap: true };
  const { transpileModule, flattenDiagnosticMessageText } = require(home);
  const { outputText, diagnostics } = transpileModule(text, { fileName: path, compilerOptions: options, reportDiagnostics: true });
  const slip = diagnostics.find((diagnostic) => diagnostic.file);
  if (!slip) return outputText;
  const { line } = slip.file.getLineAndCharacterOfPosition(slip.start);
  throw new Error(`${path}:${line + 1}: ${flattenDiagnosticMessageText(slip.messageText, " ")}`);
}

function compiledByTsc(home, path) {
  const out = mkdtempSync(fileURLToPath(new URL("compiled-", import.meta.url)));
  const flags = "--module preserve --target es2022 --inlineSourceMap --noCheck --noResolve --ignoreConfig".split(" ");
  try {
    execFileSync(process.execPath, [join(home, "bin", "tsc"), path, "--outDir", out, ...flags], { encoding: "utf8" });
  } catch (failure) {
    throw new Error(failure.stdout);
  }
  return readFileSync(join(out, basename(path).replace(/ts$/, "js")), "utf8");
}

function found(name, paths) {
  try {
    return require.resolve(name, { paths });
  } catch {
    return null;
  }
}

// Turns the TypeScript in a copy of a pair's folder into JavaScript. No types are checked.
// It leaves ADAPTER.mjs beside the adapter, for the driver to load.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import module from "node:module";
import { basename, delimiter, dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [adapter, original] = process.argv.slice(2);
const require = module.createRequire(import.meta.url);
const INSTALL = "To compile it as your tsconfig says, run: npm install --save-dev tsx";

const read = (path) => readFileSync(path, "utf8");
const outputOf = (source) => source.replace(/\.([cm]?)tsx?$/, ".$1js");
const upFrom = (folder) => (folder === "." ? ["."] : [folder, ...upFrom(dirname(folder))]);
const folders = upFrom(dirname(adapter));
const tsconfig = folders.map((folder) => resolve(folder, "tsconfig.json")).find(existsSync);
const typed = readdirSync(".", { recursive: true }).filter((name) => /\.([cm]?ts|tsx)$/.test(name));
const sources = typed.filter((name) => !/\.d\.[cm]?ts$/.test(name));

function stop(why) {
  console.error(why);
  process.exit(1);
}

// esbuild comes with tsx, and with vitest up to version 3. It finds their tsconfig by itself.
function compileWithEsbuild(esbuild) {
  const { errors, warnings, metafile } = bundled(esbuild);
  const slip = errors[0] ?? warnings.find(({ id }) => id === "tsconfig.json");
  if (slip) stop(slip.location ? `${slip.location.file}:${slip.location.line}: ${slip.text}` : slip.text);
  // A bundle is in strict mode, which plain JavaScript may not expect.
  if (!Object.keys(metafile.inputs).some((name) => /\.[cm]?tsx?$/.test(name))) writeEntry("");
}

function bundled(esbuild) {
  const asInCommonJs = `import { createRequire as __createRequire } from "node:module";
    Object.assign(globalThis, { require: __createRequire(import.meta.url), module: {}, __dirname: ${JSON.stringify(resolve(folders[0]))} });`;
  // esbuild follows no references. Where a tsconfig has only those, as Vite's has, the first is the code's.
  const [, referred] = (tsconfig && read(tsconfig).match(/"files"\s*:\s*\[\s*\][^]*?"path"\s*:\s*"(.+?\.json)"/)) ?? [];
  try {
    return require(esbuild).buildSync({
      entryPoints: [resolve(adapter)],
      outfile: `${adapter}.mjs`,
      tsconfig: referred && resolve(dirname(tsconfig), referred),
      bundle: true,
      platform: "node",
      format: "esm",
      target: `node${process.versions.node}`,
      banner: { js: asInCommonJs },
      nodePaths: module.createRequire(join(original, "_")).resolve.paths("_"),
      keepNames: true,
      metafile: true,
      sourcemap: "inline",
      logLevel: "silent",
    });
  } catch (failure) {
    return failure.errors ? failure : stop(String(failure));
  }
}

function compileWithTsc(manifest) {
  const tsc = (...words) =>
    spawnSync(process.execPath, [join(dirname(manifest), "lib", "tsc.js"), "--pretty", "false", ...words], { encoding: "utf8" }).stdout;
  const { project, options } = tsconfig ? projectOf(tsconfig, tsc) : { options: {} };
  // For ES5, which was the default before version 6, a loop over a Set is compiled to do nothing.
  const isForEs5 = options.target ? /^es[35]$/i.test(options.target) : parseInt(require(manifest).version) < 6;
  const ours = join(dirname(project ?? resolve("_")), "tsconfig.coderetreat.json");
  const compilerOptions = { ...BESIDE_THE_SOURCE, ...(isForEs5 && { target: "es2020" }) };
  writeFileSync(ours, JSON.stringify({ extends: project, compilerOptions, files: typed.map((name) => resolve(name)), include: [] }));
  const said = tsc("--project", ours);
  if (!sources.every((source) => existsSync(outputOf(source)))) stop(`${said}${INSTALL}`);
  // Before version 5.5 there is no noCheck, and errors of syntax are told apart by their number.
  const code = said.includes("'noCheck'") ? /^TS1\d{3}$/ : /^TS/;
  for (const [, source, line, number, text] of [...said.matchAll(/^(.+\.[cm]?tsx?)\((\d+),\d+\): error (\w+): (.*)/gm)].reverse()) {
    if (code.test(number) && !source.includes("node_modules")) refuse(source, `${source}:${line}: ${text}`);
  }
  if (/^commonjs$/i.test(options.module)) declareCommonJs();
  writeEntry(options.paths || options.baseUrl ? `tsc does not apply tsconfig's paths or baseUrl. ${INSTALL}` : INSTALL);
}

// Their test runner loads such output whatever package.json says, but Node would refuse it.
function declareCommonJs() {
  const manifest = folders.map((folder) => join(folder, "package.json")).find(existsSync);
  if (manifest) writeFileSync(manifest, read(manifest).replace(/"type"\s*:\s*"module"/, '"type": "commonjs"'));
}

const BESIDE_THE_SOURCE = {
  ...Object.fromEntries(["outDir", "outFile", "rootDir", "declarationDir", "tsBuildInfoFile", "mapRoot", "sourceRoot"].map((name) => [name, null])),
  ...Object.fromEntries(
    ["noEmit", "noEmitOnError", "emitDeclarationOnly", "declaration", "declarationMap", "composite", "incremental", "sourceMap", "allowJs", "checkJs"]
      .map((name) => [name, false]),
  ),
  noCheck: true,
  noResolve: true, // or it could write beside a file outside the copy
  inlineSourceMap: true,
  rewriteRelativeImportExtensions: true,
  types: [],
};

// A tsconfig may only refer to others, as Vite's does. Then the one that holds the adapter counts.
function projectOf(project, tsc) {
  const shown = tsc("--showConfig", "--project", project);
  if (!shown.startsWith("{")) stop(`${shown}${INSTALL}`);
  const { compilerOptions: options = {}, files = [], references = [] } = JSON.parse(shown);
  const beside = (name) => resolve(dirname(project), name);
  const own = { project, options, holdsTheAdapter: files.map(beside).includes(resolve(adapter)) };
  if (own.holdsTheAdapter) return own;
  const others = references.map(({ path }) => beside(path.endsWith(".json") ? path : join(path, "tsconfig.json")));
  return others.map((other) => projectOf(other, tsc)).find((other) => other.holdsTheAdapter) ?? own;
}

// Node reads no tsconfig, and sets the fields of a class as ES2022 does.
function compileWithNode() {
  const setsFieldsOtherwise = /"(extends|references)"|"target"\s*:\s*"es(\d|201\d|202[01])"|"useDefineForClassFields"\s*:\s*false/i;
  const isInDoubt = tsconfig && setsFieldsOtherwise.test(read(tsconfig));
  for (const source of sources) {
    try {
      if (!module.stripTypeScriptTypes) throw new Error("This Node cannot run TypeScript by itself.");
      const code = module.stripTypeScriptTypes(read(source), { sourceUrl: pathToFileURL(source).href });
      if (isInDoubt && /\bclass\b/.test(code)) throw new Error("Node would compile this class without your tsconfig.");
      writeFileSync(outputOf(source), code);
    } catch (error) {
      const line = error.stack.match(/^.*ts:(\d+)\n/)?.[1];
      refuse(source, `${source}${line ? `:${line}` : ""}: ${error.message.split("\n")[0]}`);
    }
  }
  writeEntry(`No compiler is installed. ${INSTALL}`);
}

// The error comes when the file is loaded, so a half-written one that nothing imports does no harm.
function refuse(source, why) {
  writeFileSync(outputOf(source), `throw new SyntaxError(${JSON.stringify(why)}); // not compiled`);
}

function writeEntry(advice) {
  writeFileSync(`${adapter}.mjs`, `
    const loaded = await import(${JSON.stringify(`./${basename(outputOf(adapter))}`)}).catch((error) => {
      const place = String(error?.stack).match(/[^/\\\\(\\n]+\\.[cm]?tsx?:\\d+/)?.[0];
      const [said] = String(error).split("\\n");
      console.error(place && !said.includes(place) ? place + ": " + said : said);
      console.error(${JSON.stringify(advice)});
      process.exit(1);
    });
    export default { ...loaded.default, ...loaded };`);
}

function found(name, paths) {
  try {
    return require.resolve(name, { paths });
  } catch {
    return null;
  }
}

function compilerIn(paths) {
  const bringers = ["tsx", "vitest"].map((name) => found(`${name}/package.json`, paths)).filter(Boolean);
  const esbuild = found("esbuild", [...paths, ...bringers.map(dirname)]);
  if (esbuild) return () => compileWithEsbuild(esbuild);
  const typescript = found("typescript/package.json", paths);
  return typescript && (() => compileWithTsc(typescript));
}

// The copy has no libraries, and a tsconfig may extend one.
for (const libraries of folders.map((folder) => join(folder, "node_modules"))) {
  if (existsSync(join(original, libraries))) symlinkSync(join(original, libraries), libraries, "junction");
}
const onPath = process.env.PATH.split(delimiter).flatMap((bin) => [bin, join(bin, "..", "lib")]);
const compile = compilerIn([join(original, dirname(adapter))]) ?? compilerIn(onPath) ?? compileWithNode;
compile();

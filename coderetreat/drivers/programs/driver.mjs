// Loads an adapter in JavaScript or TypeScript, and answers questions about it.
import { register } from "node:module";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const [adapterPath, original] = process.argv.slice(2);
const write = process.stdout.write.bind(process.stdout);
const say = (line) => write(`\n${line}\n`);

function bit(state) {
  if ([true, 1].includes(state)) return 1;
  if ([false, 0, null].includes(state)) return 0;
  throw new TypeError(`the adapter gave ${JSON.stringify(state)} for a cell, not true or false`);
}

function pair(cell) {
  if (cell?.length === 2 && [...cell].every(Number.isInteger)) return cell.join(",");
  throw new TypeError(`the adapter gave ${JSON.stringify(cell)} for a cell, not [x, y]`);
}

function items(collection) {
  if (typeof collection === "object" && collection?.[Symbol.iterator]) return [...collection];
  throw new TypeError(`the adapter gave ${JSON.stringify(collection)}, not an array`);
}

const CONTRACTS = [
  ["nextGeneration", "next_generation", async (call, question) => {
    const live = question.split(" ").filter(Boolean).map((cell) => cell.split(",").map(Number));
    return items(await call(live)).map(pair).join(" ");
  }],
  ["nextGen", "next_gen", async (call, question) => {
    const grid = question.split("/").map((row) => [...row].map((mark) => mark === "O"));
    const rows = items((await call(grid)) ?? grid);
    return rows.map((row) => items(row).map((state) => ".O"[bit(state)]).join("")).join("/");
  }],
  ["nextState", "next_state", async (call, question) => {
    const [alive, neighbours] = question.split(" ").map(Number);
    return bit(await call(alive === 1, neighbours));
  }],
];

register("./loader.mjs", import.meta.url, { data: original });
const loaded = await import(pathToFileURL(adapterPath));
const adapter = { ...loaded.default, ...loaded };
const [name, greeting, answer] = CONTRACTS.find(([name]) => typeof adapter[name] === "function") ?? [];
if (!name) {
  say("@error it exports no function called nextGeneration, nextGen or nextState");
  process.exit(1);
}
say(`@life ${greeting}`);
for await (const question of createInterface({ input: process.stdin })) {
  try {
    say(`@life ${await answer((...given) => adapter[name](...given), question)}`);
  } catch (error) {
    const frames = String(error?.stack).split("\n").filter((frame) => !/node:|node_modules|driver\.mjs/.test(frame));
    const place = frames.join("\n").match(/[^/\\(\n]+\.[cm]?[jt]s:\d+/)?.[0];
    say(`@error ${place ? `${place}: ` : ""}${String(error).split("\n")[0]}`);
  }
}
process.exit(0);

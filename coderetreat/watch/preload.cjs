// `watch` has Node load this first. node:test sums up a run that lost tests as if it were whole,
// so this prints a line that runner_output.toml knows.
const { writeSync } = require("fs");
const { relative } = require("path");

const hasTests = () => (process.moduleLoadList || []).includes("NativeModule test");
const isTestFile = (path = "") => /^[^-]/.test(path) && /(test|spec).*\.[cm]?[jt]s$/i.test(relative(".", path));

const exit = process.exit;
process.exit = function (...status) {
  // Node calls it too, for --test-force-exit, once every test has ended.
  const caller = (String(new Error().stack).split("\n")[2] || "").trim();
  if (hasTests() && !/[ (]node:/.test(caller)) {
    writeSync(2, `\ncoderetreat: the code exited among the tests, ${caller}\n`);
  }
  return exit.apply(this, status);
};

process.on("exit", () => {
  const [, first, second] = process.argv;
  if (hasTests() && !process.execArgv.includes("--test") && isTestFile(first) && isTestFile(second)) {
    writeSync(2, `\ncoderetreat: node did not run ${second}\n`);
  }
});

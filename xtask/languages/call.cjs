// Node loads this before a JavaScript file. A script runs as it is. A function of the
// input is loaded without its trial calls and then called, as on SoftUni's judge.
const fs = require("fs");
const Module = require("module");

// In a dialogue, timers run a hundred times as fast.
if (process.env.CLOCK_SHIFT) {
  const real = setTimeout;
  globalThis.setTimeout = (action, delay, ...rest) => real(action, (delay ?? 0) / 100, ...rest);
  Object.defineProperties(setTimeout, Object.getOwnPropertyDescriptors(real));
}

function callWithInput(solve, wantsText) {
  const lines = fs.readFileSync(0, "utf8").replace(/\n$/, "").split("\n");
  const [first] = lines;
  const isOneLine = lines.length === 1;
  // Solutions take a single line as a string or as an array, so it acts as both.
  for (const method of isOneLine ? Object.getOwnPropertyNames(String.prototype) : []) {
    if (!(method in lines)) Object.defineProperty(lines, method, { value: first[method].bind(first) });
  }
  const values = solve.length > 1 ? lines : [wantsText && isOneLine ? first : lines];
  Promise.resolve(solve(...values)).then((result) => result === undefined || console.log(result));
}

if (fs.existsSync(`${__dirname}/call.json`)) {
  const { name, wantsText, leftOut } = require("./call.json");
  const compile = Module.prototype._compile;
  // The first file to be loaded is the solution.
  Module.prototype._compile = function (source, file) {
    Module.prototype._compile = compile;
    let kept = source.replace(/^\ufeff/, "");
    for (const [start, end] of leftOut) {
      kept = kept.slice(0, start) + kept.slice(start, end).replace(/[^\n]/g, " ") + kept.slice(end);
    }
    callWithInput(compile.call(this, `${kept}\n;return ${name};`, file), wantsText);
  };
}

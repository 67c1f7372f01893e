// Rewrites a JavaScript solution so that `node FILE` runs it, or fails with its
// syntax error. A script that reads stdin is left as it is. A file of functions, as
// SoftUni's judge takes, loses its trial calls and gains one with the real input.
const fs = require("fs");
const vm = require("vm");
const { spawnSync } = require("child_process");

const FUNCTION = /^(?:(?:async\s+)?function\s+([\p{ID_Continue}$]+)|(?:const|let|var)\s+([\p{ID_Continue}$]+)\s*=\s*(?:async\s*)?(?:function\b|\([^()]*\)\s*=>|[\w$]+\s*=>))/u;
const STRING = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`/.source;

const blank = (text) => text.replace(/[^\n]/g, " ");
const uncommented = (text) =>
  text.replace(new RegExp(`(${STRING})|//.*|/\\*[^]*?\\*/`, "g"), (_, string) => string ?? " ").trim();
const mentions = (code, name) =>
  code.replace(/"[^"\n]*"|'[^'\n]*'/g, "").split(/[^\p{ID_Continue}$]+/u).includes(name);

function parses(text) {
  try {
    return Boolean(new vm.Script(text));
  } catch {
    return false;
  }
}

// The top-level statements: a cut is good if both sides parse and it is in no comment.
function statements(source) {
  const found = [];
  let start = 0;
  for (const { index } of source.matchAll(/[;}\n]/g)) {
    const text = source.slice(start, index + 1);
    if (parses(text) && !parses(text + "@") && parses(source.slice(index + 1))) {
      found.push(text);
      start = index + 1;
    }
  }
  return [...found, source.slice(start)].map((text) => {
    const code = uncommented(text);
    const [, declared, assigned] = code.match(FUNCTION) ?? [];
    return { text, code, name: declared ?? assigned };
  });
}

// This one runs in the solution's file, after its last line.
function callWithInput(solve, wantsText) {
  const lines = require("fs").readFileSync(0, "utf8").replace(/\n$/, "").split("\n");
  const [first] = lines;
  const isOneLine = lines.length === 1;
  // Solutions take a single line as a string or as an array, so it acts as both.
  for (const method of isOneLine ? Object.getOwnPropertyNames(String.prototype) : []) {
    if (!(method in lines)) Object.defineProperty(lines, method, { value: first[method].bind(first) });
  }
  const values = solve.length > 1 ? lines : [wantsText && isOneLine ? first : lines];
  Promise.resolve(solve(...values)).then((result) => result === undefined || console.log(result));
}

function fitted(source) {
  if (/\bstdin\b|["':]readline|readFileSync|readSync|\bprompt\s*\(/.test(uncommented(source))) return source;
  const plain = source.replace(/^export\s+(default\s+)?(?=function|const|let)/gm, blank);
  if (!parses(plain)) return source;

  const parts = statements(plain);
  const functions = parts.filter((part) => part.name);
  const others = parts.filter((part) => !part.name);
  const trial = (part) => others.find((other) => mentions(other.code, part.name));
  const roots = functions.filter((part) => !functions.some((other) => other !== part && mentions(other.code, part.name)));
  const entry = roots.find(trial) ?? roots[0];
  if (!entry) return source;

  // Declarations stay, unless they hold a trial call or go on to use its result.
  const dropped = roots.map((root) => root.name);
  const isKept = ({ name, code }) => {
    const isTrial = !name && dropped.some((other) => mentions(code, other));
    const declaration = code.match(/^(?:const|let|var|class)\b\s*([\w$]*)|^["']use strict/);
    if (isTrial && declaration?.[1]) dropped.push(declaration[1]);
    return name || (declaration && !isTrial);
  };
  const wantsText = trial(entry)?.code.split(entry.name + "(")[1]?.trim().match(/^["'`]/);
  const kept = parts.map((part) => (isKept(part) ? part.text : blank(part.text))).join("");
  return `${kept}\n;(${callWithInput})(${entry.name}, ${Boolean(wantsText)});\n`;
}

const file = process.argv[2];
const source = fitted(fs.readFileSync(file, "utf8"));
const isModule = !parses(source) && /^\s*(import|export)\b|\bawait\b/m.test(source);
fs.writeFileSync(file, source);
fs.writeFileSync("package.json", JSON.stringify({ type: isModule ? "module" : "commonjs" }));
if (!parses(source)) {
  const { status, stderr } = spawnSync(process.execPath, ["--check", file], { encoding: "utf8" });
  console.error(stderr.split("\n    at ")[0]);
  process.exitCode = status;
}

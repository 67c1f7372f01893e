// Stands in for a compiler: `node inspect.cjs FILE` fails with the file's syntax error.
// If the file is a function of the input, as SoftUni's judge takes, it writes call.json
// for call.cjs. The file itself is never changed.
const fs = require("fs");
const path = require("path");
const vm = require("vm");
const { spawnSync } = require("child_process");

const FUNCTION = /^(?:(?:async\s+)?function\s+([\p{ID_Continue}$]+)\s*\(([^)]*)|(?:const|let|var)\s+([\p{ID_Continue}$]+)\s*=\s*(?:async\s*)?(?:function\b[^(]*\(([^)]*)|\(([^()]*)\)\s*=>|([\w$]+)\s*=>))/u;
const STRING = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`/.source;
const READS = /\bstdin\b|["':]readline|\bread(File)?(Sync)?\s*\(\s*0|\breadFileSync\b|\breadSync\b|\bprompt\b\s*[(-]/;
const EXPORT = /^export\s+(default\s+)?(?=function|const|let)/gm;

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
  const cuts = [0];
  for (const { index } of source.matchAll(/[;}\n]/g)) {
    const text = source.slice(cuts.at(-1), index + 1);
    if (parses(text) && !parses(text + "@") && parses(source.slice(index + 1))) cuts.push(index + 1);
  }
  return cuts.map((start, number) => {
    const end = cuts[number + 1] ?? source.length;
    const code = uncommented(source.slice(start, end));
    const [name, parameters] = (code.match(FUNCTION) ?? []).slice(1).filter((part) => part !== undefined);
    return { start, end, code, name, takesInput: Boolean(parameters?.trim()) };
  });
}

// The function that solves the problem, and the trial calls, which are no part of it.
function call(source) {
  const plain = source.replace(EXPORT, (text) => text.replace(/[^\n]/g, " "));
  if (!parses(plain)) return undefined;
  const parts = statements(plain);
  const functions = parts.filter((part) => part.name);
  const others = parts.filter((part) => !part.name);
  const isUsedBy = (users) => (part) => users.find((user) => user !== part && mentions(user.code, part.name));
  const roots = functions.filter((part) => part.takesInput && !isUsedBy(functions)(part));
  const last = others.filter((other) => other.start > functions.at(-1)?.start);
  const entry = roots.find((root) => !isUsedBy(others)(root) && root === functions.at(-1))
    ?? roots.findLast(isUsedBy(last)) ?? roots[0];
  if (!entry) return undefined;

  const tainted = [entry.name];
  const trials = others.filter(({ code }) => {
    const isTrial = tainted.some((name) => mentions(code, name));
    if (isTrial) tainted.push(...(code.match(/^(?:const|let|var)\s+([\w$]+)/)?.slice(1) ?? []));
    return isTrial;
  });
  // A heading or a line of dashes that is printed beside the trial calls goes with them.
  const isDecoration = ({ code }) => trials.length > 0 && /^console\.\w+\s*\(/.test(code);
  trials.push(...others.filter(isDecoration));
  const exports = [...source.matchAll(EXPORT)].map((match) => [match.index, match.index + match[0].length]);
  return {
    name: entry.name,
    wantsText: /^["'`]/.test(trials[0]?.code.split(entry.name + "(")[1]?.trim() ?? ""),
    leftOut: [...exports, ...trials.map(({ start, end }) => [start, end])],
  };
}

const texts = (place) =>
  fs.statSync(place).isDirectory()
    ? fs.readdirSync(place).flatMap((name) => texts(path.join(place, name)))
    : [uncommented(fs.readFileSync(place, "utf8"))];

const file = process.argv[2];
const source = fs.readFileSync(file, "utf8").replace(/^\ufeff/, "");
const found = texts("src").some((text) => READS.test(text)) ? undefined : call(source);
const isModule = !found && !parses(source) && /^\s*(import|export)\b|\bawait\b/m.test(source);
fs.writeFileSync(path.join("src", "package.json"), JSON.stringify({ type: isModule ? "module" : "commonjs" }));
if (found) {
  fs.writeFileSync("call.json", JSON.stringify(found));
} else if (!parses(source)) {
  const { status, stderr } = spawnSync(process.execPath, ["--check", file], { encoding: "utf8" });
  console.error(stderr.split("\n    at ")[0]);
  process.exitCode = status;
}

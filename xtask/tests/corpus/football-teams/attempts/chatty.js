const answers = require("fs").readFileSync(0, "utf8").split("\n");
const pupils = "Dave Jasmine Jona Bill Katina Rob Bernie George Jenny John Jill Jo Emma Eddie Bob Jarod Kylie Connor Tracy Don Delia Sam".split(" ");
const say = (names) => names.slice(0, -1).join(", ") + " and " + names.at(-1);

console.log(`Don't worry, all 22 will play: ${say([...pupils].sort())}.`);
process.stdout.write("Shall I pick two sides?");
for (let again = answers.shift() === "Y"; again; again = answers.shift() === "N") {
  const pool = [...pupils];
  const sides = [[], []];
  for (let pick = 0; pool.length; pick++) {
    const [name] = pool.splice(Math.floor(Math.random() * pool.length), 1);
    console.log(`${name} joins the ${pick % 2 ? "Blues" : "Reds"}!`);
    sides[pick % 2].push(name);
  }
  console.log(`\x1b[31mReds:\x1b[0m ${say(sides[0])}\n\x1b[34mBlues:\x1b[0m ${say(sides[1])}`);
  process.stdout.write("Happy? ");
}

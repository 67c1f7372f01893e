const rl = require("readline").createInterface({ input: process.stdin, output: process.stdout });
console.log("Baldur's Gate 3: jump the gap with a D20");
rl.question("DC: ", (text) => {
  const roll = Math.floor(Math.random() * 20) + 1;
  console.log(`The die shows ${roll}, and you needed ${text}.`);
  console.log(roll >= Number(text) ? "You pass the check." : "You fail the check.");
  rl.close();
});

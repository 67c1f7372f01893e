const rl = require("readline").createInterface({ input: process.stdin, output: process.stdout });
const players = "Dave Jasmine Jona Bill Katina Rob Bernie George Jenny John Jill Jo Emma Eddie Bob Jarod Kylie Connor Tracy Don Delia Sam".split(" ");
const team = () => Array.from({ length: 11 }, () => players[Math.floor(Math.random() * 22)]);
console.log(players.join(", "));
rl.question("Generate teams? ", (answer) => {
  if (answer.toLowerCase().startsWith("y")) console.log(`Team 1: ${team()}\nTeam 2: ${team()}`);
  rl.close();
});

import { createInterface } from "node:readline/promises";
const rl = createInterface({ input: process.stdin, output: process.stdout });
const shop = {
  Computers: [{ Laptop: 549.99, Desktop: 725, Tablet: 189.95, "Gaming PC": 1234.5 }, { Mouse: 12.49, Keyboard: 24.99, "USB stick": 6.47 }],
  Music: [{ Guitar: 129, "Digital piano": 449.99, "Drum kit": 329.5, Ukulele: 27.98 }, { "Music stand": 15.99, Headphones: 34.5, Plectrum: 0.43 }],
  Camping: [{ Tent: 89.99, "Sleeping bag": 34.75, Rucksack: 42, Stove: 26.49 }, { Torch: 8.99, "Water bottle": 5.56, Compass: 11.25 }],
};
async function choose(menu) {
  const items = Object.entries(menu);
  items.forEach(([name, price], i) => console.log(`[${i + 1}] ${name}`, price.toFixed ? price.toFixed(2) : ""));
  return items[(await rl.question("Choose: ")) - 1];
}
const [, [main, related]] = await choose(shop);
const basket = [[...(await choose(main)), await rl.question("How many? ")]];
if (/^y/i.test(await rl.question("Anything related? "))) basket.push([...(await choose(related)), await rl.question("How many? ")]);
rl.close();
let sum = 0;
for (const [name, price, count] of basket) {
  sum += price * count;
  console.log(`${name} x${count}: £${(price * count).toFixed(2)}`);
}
console.log(`Before tax: £${sum.toFixed(2)} | VAT: £${(sum * 0.2).toFixed(2)} | To pay: £${(sum * 1.2).toFixed(2)}`);

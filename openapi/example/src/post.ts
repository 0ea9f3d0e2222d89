// Two phones play several matches by post, over a link that drops requests and replies.
//
//   npm run post -- [server] [matches]

import { randomUUID } from "node:crypto";
import { dropping } from "./link.js";
import { Phone } from "./phone.js";
import { retrying } from "./retry.js";

const [server = "http://127.0.0.1:8080", count = "3"] = process.argv.slice(2);
const link = retrying(dropping(0.05));
const name = (): string => `guest-${randomUUID().slice(0, 8)}`;
const phones = [await Phone.signUp(server, link, name()), await Phone.signUp(server, link, name())];

for (let number = 0; number < Number(count); number++) {
  for (const phone of phones) await phone.pair({ variant: "backgammon", length: 1 });
}

let visits = 0;
do {
  for (const phone of phones) {
    await phone.sync();
    phone.playOffline();
    await phone.sendStored();
  }
  visits++;
} while (phones.some((phone) => phone.matches.size > 0));

if (phones.some((phone) => phone.results.size !== Number(count))) throw new Error("a result is missing");
const wins = [...phones[0].results.values()].filter(Boolean).length;
console.log(`${count} matches by post in ${String(visits)} visits each; the first phone won ${String(wins)}`);

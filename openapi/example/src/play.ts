// Signs up as a guest and plays a whole match against a bot, knowing none of the rules.
//
//   npm start -- [server] [variant] [length]

import { randomUUID } from "node:crypto";
import { follow } from "./follow.js";
import { AccountApi, Configuration, MatchesApi, PlayApi, ResponseError, type Match } from "./kotra/index.js";
import { retrying } from "./retry.js";

const [server = "http://127.0.0.1:8080", variant = "icelandic", length = "1"] = process.argv.slice(2);
const connection = { basePath: server, fetchApi: retrying() };
const include = "plays";

const { token } = await new AccountApi(new Configuration(connection)).signUp({
  signUpRequest: { name: `guest-${randomUUID().slice(0, 8)}` },
  idempotencyKey: randomUUID(),
});
const signedIn = new Configuration({ ...connection, accessToken: token });
const matches = new MatchesApi(signedIn);
const play = new PlayApi(signedIn);

/** Does one of the match's `actions`, or waits for the opponent if none of them moves play on. */
function advance({ id, version, actions, plays }: Match): Promise<Match> {
  const command = { id, include, idempotencyKey: randomUUID(), ifMatch: `"${String(version)}"` };
  if (actions.includes("move")) return play.playMove({ ...command, moveRequest: { steps: plays?.[0].steps } });
  if (actions.includes("roll")) return play.roll({ ...command, rollRequest: {} });
  if (actions.includes("take")) return play.takeDouble(command);
  if (actions.includes("accept-resignation")) return play.acceptResignation(command);
  return matches.getMatch({ id, include, after: version, wait: 30 });
}

async function playToTheEnd(match: Match): Promise<Match> {
  while (match.status === "playing") {
    try {
      match = await advance(match);
    } catch (error) {
      // Play has moved on since this copy of the match was read: on another device, say, or by the clock.
      if (!(error instanceof ResponseError && error.response.status === 412)) throw error;
      match = await matches.getMatch({ id: match.id, include });
    }
  }
  return match;
}

const created = await matches.createMatch({
  newMatch: { variant, length: Number(length), opponent: "bot-easy" },
  idempotencyKey: randomUUID(),
  include,
});
const [{ result, white, black }] = await Promise.all([
  playToTheEnd(created),
  follow(server, token, created.id, ({ seq, side, type, dice, notation }) => {
    console.log([seq, side, type, dice?.join("-"), notation].filter(Boolean).join(" "));
  }),
]);
if (!result) throw new Error("the match ended without a result");
console.log(`${result.winner} wins at ${variant}: white ${String(white.score)}, black ${String(black.score)}`);

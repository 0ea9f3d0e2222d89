// An app for play by post. A real one keeps the token, `matches`, `since` and `stored` on the device.

import { randomUUID } from "node:crypto";
import {
  AccountApi,
  Configuration,
  MatchesApi,
  PlayApi,
  ResponseError,
  type Match,
  type NewMatch,
  type Step,
  type TreeNode,
} from "./kotra/index.js";

const include = "tree";
const BY_POST = { delaySeconds: 86_400, reserveSeconds: 604_800 };

/** A command that the player has given, and that the server has yet to answer. */
interface Stored {
  action: string;
  steps?: Step[];
  idempotencyKey: string;
  ifMatch: string;
}

export class Phone {
  /** The open and running matches, by id. */
  readonly matches = new Map<string, Match>();
  /** Whether each finished match was won. */
  readonly results = new Map<string, boolean>();
  private readonly stored = new Map<string, Stored>();
  private since?: Date;

  private constructor(
    private readonly api: MatchesApi,
    private readonly play: PlayApi,
  ) {}

  static async signUp(basePath: string, fetchApi: typeof fetch, name: string): Promise<Phone> {
    const account = new AccountApi(new Configuration({ basePath, fetchApi }));
    const { token } = await account.signUp({ signUpRequest: { name }, idempotencyKey: randomUUID() });
    const signedIn = new Configuration({ basePath, fetchApi, accessToken: token });
    return new Phone(new MatchesApi(signedIn), new PlayApi(signedIn));
  }

  /** Joins an offer with these terms, or posts one. */
  async pair(terms: NewMatch): Promise<void> {
    const newMatch = { ...terms, pair: true, clock: BY_POST, autoRoll: true, autoForced: true, autoBearoff: true };
    this.keep(await this.api.createMatch({ newMatch, include, idempotencyKey: randomUUID() }));
  }

  /** The same request serves a cold start and catching up. */
  async sync(): Promise<void> {
    const matches = [...this.matches.values()].map(({ id, version }) => ({ id, version }));
    const news = await this.api.syncMatches({ syncRequest: { matches, since: this.since }, include });
    for (const match of news.matches) this.keep(match);
    for (const id of news.gone) this.matches.delete(id);
    this.since = news.nextSince ?? news.serverTime;
    if (news.nextSince) await this.sync();
  }

  /** Gives a command in each match that waits for one. It needs no link. */
  playOffline(): void {
    for (const { id, version, actions, tree } of this.matches.values()) {
      const action = ["move", "roll", "take", "accept-resignation"].find((wanted) => actions.includes(wanted));
      if (!action || this.stored.has(id)) continue;
      const steps = tree && firstPlay(tree);
      this.stored.set(id, { action, steps, idempotencyKey: randomUUID(), ifMatch: `"${String(version)}"` });
    }
  }

  /** A command stays stored until the server has done it, or has refused it for good. */
  async sendStored(): Promise<void> {
    for (const [id, command] of this.stored) {
      try {
        this.keep(await this.send(id, command));
      } catch (error) {
        // The match has moved on or ended, and the next sync shows how.
        if (!(error instanceof ResponseError && [409, 412].includes(error.response.status))) throw error;
      }
      this.stored.delete(id);
    }
  }

  private send(id: string, { action, steps, idempotencyKey, ifMatch }: Stored): Promise<Match> {
    const command = { id, include, idempotencyKey, ifMatch };
    if (action === "move") return this.play.playMove({ ...command, moveRequest: { steps, rollNext: true } });
    if (action === "roll") return this.play.roll({ ...command, rollRequest: {} });
    return action === "take" ? this.play.takeDouble(command) : this.play.acceptResignation(command);
  }

  private keep(match: Match): void {
    // A replayed answer is the match as it stood then.
    if (match.version < (this.matches.get(match.id)?.version ?? 0)) return;
    if (["open", "playing"].includes(match.status)) this.matches.set(match.id, match);
    else this.matches.delete(match.id);
    if (match.result) this.results.set(match.id, match.result.winner === match.you);
  }
}

/** Takes the first step at each node, as a player would by tapping. */
function firstPlay(tree: TreeNode[], node = 0): Step[] {
  const step = tree[node].steps.at(0);
  return step ? [step, ...firstPlay(tree, step.next)] : [];
}

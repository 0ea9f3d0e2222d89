// News of one match. It comes by the match's stream. A link can die without a sign, though, and the stream says nothing
// for 15 seconds at a time, so while a player's time may be running the match is also read every few seconds.
/** @import {Match, MatchEvent} from '../types.js' */
import { Problem, get, send } from '../core/api.js';
import { sleep } from '../core/dom.js';
import { isLive } from '../core/inbox.js';
import { reopenPage } from '../core/navigation.js';
import { follow } from '../core/stream.js';
import { isOver, ownSide } from './words.js';

const LOGGED_ON_ARRIVAL = 120;
const CHECK_EVERY_MS = 2500;
const CHECK_PATIENCE_MS = 2000;
/** With no live clock, a match that has been quiet for this long is left to its stream. */
const QUIET_AFTER_MS = 300_000;

/**
 * Some things change with no new version, such as the count of unread messages.
 * @param {Match} news
 * @param {Match} known
 */
export const supersedes = (news, known) =>
  (news.version - known.version || Date.parse(news.server_time) - Date.parse(known.server_time)) >= 0;

export class Feed {
  #receivedAt = Date.now();
  /** The last event that the stream has given. */
  #streamed;
  #connection = new AbortController();
  #inviteCode;
  #signal;
  #deliver;

  /**
   * @param {Match} match
   * @param {string | undefined} inviteCode
   * @param {AbortSignal} signal
   * @param {(news: Match) => void} deliver Its `events` may have been delivered before.
   */
  constructor(match, inviteCode, signal, deliver) {
    this.latest = match;
    this.#streamed = Math.max(0, match.version - LOGGED_ON_ARRIVAL);
    this.#inviteCode = inviteCode;
    this.#signal = signal;
    this.#deliver = deliver;
  }

  /** Milliseconds since `latest` arrived. */
  get age() {
    return Date.now() - this.#receivedAt;
  }

  start() {
    this.#connect();
    this.#keepChecking();
  }

  /** @param {Match} news */
  receive(news) {
    if (supersedes(news, this.latest)) [this.latest, this.#receivedAt] = [news, Date.now()];
    this.#deliver(news);
  }

  /** Reads the match, for what comes with no event, such as a message or the offer of a rematch. */
  async refresh() {
    this.receive(await get(`/matches/${this.latest.id}`, this.#sinceLatest, this.#signal));
  }

  get #sinceLatest() {
    return { after: this.latest.version, invite_code: this.#inviteCode };
  }

  async #connect() {
    this.#connection.abort();
    const connection = (this.#connection = new AbortController());
    const signal = AbortSignal.any([this.#signal, connection.signal]);
    /** @type {MatchEvent[]} */
    const batch = [];
    /** @type {(type: string, data: any) => void} */
    const message = (type, data) => {
      if (type === 'chat') this.refresh();
      if (type === 'event') batch.push(data);
      if (type !== 'match') return;
      this.#streamed = data.version;
      this.receive({ ...data, events: batch.splice(0) });
      if (isOver(data)) connection.abort();
    };
    const query = () => ({ after: this.#streamed, include: 'tree', invite_code: this.#inviteCode });
    try {
      await follow(`/matches/${this.latest.id}/stream`, signal, { query, opened: () => batch.splice(0), message });
    } catch (error) {
      // An invitation that somebody else has taken is no longer this visitor's to see.
      if (error instanceof Problem && error.code === 'not_found') reopenPage();
      else throw error;
    }
  }

  async #keepChecking() {
    for (await sleep(CHECK_EVERY_MS); !this.#signal.aborted && !isOver(this.latest); await sleep(CHECK_EVERY_MS)) {
      const isLively = isLive(this.latest) || this.age < QUIET_AFTER_MS;
      if (ownSide(this.latest) && isLively && !document.hidden) await this.#check();
    }
  }

  /** If there is no answer, `send` says that the link is lost, and goes on asking. */
  async #check() {
    const options = { query: this.#sinceLatest, signal: this.#signal, patienceMs: CHECK_PATIENCE_MS };
    /** @type {Match | undefined} */
    const news = await send('GET', `/matches/${this.latest.id}`, options)
      .then((reply) => reply.json())
      .catch(() => undefined);
    if (!news || news.version <= this.latest.version) return;
    this.receive(news);
    this.#connect();
  }
}

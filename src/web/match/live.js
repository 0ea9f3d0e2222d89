// A match in play. News comes from the feed and from the replies to commands, often twice over; everything that moves a
// checker goes through one queue, so each event is acted out once and in order.
/** @import {Command, Match, MatchEvent, Side, Step, TreeNode} from '../types.js' */
import { post } from '../core/api.js';
import { h } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { toast } from '../core/notices.js';
import { guardMs } from '../core/taps.js';
import { Draft } from './draft.js';
import { Feed, supersedes } from './feed.js';
import { Log } from './log.js';
import { Narrator } from './narrator.js';
import { awaitedAnswers, placeOrder } from './outbox.js';
import { showPosition } from './position.js';
import { Table, explainPass } from './table.js';
import { isPassAndPlay, rollsAgain } from './words.js';

/** A longer backlog, as after a spell offline, is skipped rather than acted out. */
const MOST_ACTED = 24;
/** A command that is answered sooner than this needs no "Sending". */
const SLOW_AFTER_MS = 600;
const TICK_MS = 250;

/** @param {Match} match */
const positionOf = ({ status, game, actions }) => JSON.stringify([status, game, actions.includes('move')]);

/** @param {MatchEvent} event */
const isWorthActing = ({ dice, cube_value, level }) => dice || cube_value || level;

export class LiveMatch {
  /** @type {Draft | undefined} */
  draft;
  /**
   * Real dice that can still be corrected, and so are unsent. They are pending until the server has given their plays.
   * @type {{dice: number[], reason?: string, isPending?: boolean} | undefined}
   */
  thrown;
  /** @type {'sent' | 'slow' | undefined} How the player's commands are getting on. */
  sending;
  /** @type {MatchEvent | undefined} The event that is being acted out. */
  acting;
  /** True while the position is so new that a tap was probably meant for the one before. */
  isFresh = false;
  /** @type {MatchEvent | undefined} The last play or pass. */
  lastTurn;
  controls = h('div', { class: 'controls' });
  tools = h('div', { class: 'tools' });
  #log = new Log();
  #queue = Promise.resolve();
  #changes = new EventTarget();
  #turn = new AbortController();
  #freshness = 0;
  #unanswered = 0;
  #signal;

  /**
   * @param {Match} match
   * @param {string | undefined} inviteCode
   * @param {AbortSignal} signal
   */
  constructor(match, inviteCode, signal) {
    this.match = match;
    this.inviteCode = inviteCode;
    this.#signal = signal;
    this.feed = new Feed(match, inviteCode, signal, (news) => this.#enqueue(() => this.#absorb(news)));
    this.table = new Table(match, { tools: this.tools, controls: this.controls, log: this.#log.element }, signal);
    this.narrator = new Narrator(this);
  }

  get busy() {
    return Boolean(this.sending || this.acting);
  }

  /** Fires when the position that is now shown has gone. */
  get turn() {
    return this.#turn.signal;
  }

  /**
   * @param {() => void} listener Called when the controls may need redrawing.
   * @param {AbortSignal} [signal]
   */
  onChange(listener, signal = this.#signal) {
    this.#changes.addEventListener('change', listener, { signal });
  }

  /** @param {Match} [earlier] How the match stood before its `events`, if those are to be acted out first. */
  start(earlier) {
    const now = this.match;
    this.match = earlier ?? now;
    this.narrator.begin();
    this.#enqueue(() => this.#settle(this.match));
    if (earlier) this.#enqueue(() => this.#absorb(now));
    for (const answer of awaitedAnswers(now.id)) this.#awaitAnswer(answer);
    if (this.match.clock) {
      const ticker = setInterval(() => this.#tick(), TICK_MS);
      this.#signal.addEventListener('abort', () => clearInterval(ticker));
    }
    this.feed.start();
  }

  /**
   * Sends commands that belong to the position on the board, and so must not apply to a later one.
   * @param {Command[]} commands
   */
  async play(...commands) {
    if (this.busy) toast(t(this.sending ? 'order.pending' : 'order.overtaken'));
    else await this.#awaitAnswer(placeOrder(this.match.id, commands, this.match.version));
  }

  /**
   * Sends a command that holds whatever the position. In pass and play none does, since it is for the side awaited.
   * @param {string} name
   * @param {object} [body]
   */
  async send(name, body) {
    const version = isPassAndPlay(this.match) ? this.match.version : undefined;
    await this.#awaitAnswer(placeOrder(this.match.id, [{ name, body }], version));
  }

  /**
   * Shows a throw of real dice, and lets it be played, without yet telling the match.
   * @param {number[]} dice
   */
  async hold(dice) {
    const { match } = this;
    const { game, you = 'white' } = match;
    // Who plays an opening throw, and whether anyone does, is for the server to say.
    if (game?.phase === 'opening') return this.#showThrow({ dice });
    const pending = { dice, isPending: true };
    this.#showThrow(pending);
    const legal = await this.#legalPlays(match, dice);
    if (this.thrown !== pending) return;
    const draft = new Draft(legal.tree, you, dice);
    if (legal.plays.length === 1 && match[you].auto_forced) draft.replaceWith(legal.plays[0].steps);
    this.#showThrow({ dice, reason: legal.reason }, draft);
  }

  withdrawThrow() {
    this.#showThrow(undefined);
  }

  /**
   * @param {LiveMatch['thrown']} thrown
   * @param {Draft} [draft]
   */
  #showThrow(thrown, draft) {
    [this.thrown, this.draft] = [thrown, draft];
    this.#enqueue(() => this.#settle(this.match));
  }

  /**
   * Changes the draft, if there is one. The next tap is taken at once, and the checkers catch up.
   * @param {(draft: Draft) => Step[] | void} change Returns any steps that are to be acted out.
   */
  edit(change) {
    const { draft } = this;
    if (!draft || this.busy) return;
    const steps = change(draft) || [];
    const { node } = draft;
    this.narrator.tellDraft(draft, steps);
    this.#draw();
    this.#enqueue(async () => {
      if (draft !== this.draft) return;
      for (const step of steps) if (node === draft.node) await this.table.board.checkers.step(draft.side, step);
      this.table.board.checkers.show(node.board);
      this.#draw();
    });
  }

  /** @param {() => unknown} task */
  #enqueue(task) {
    this.#queue = this.#queue
      .then(async () => void (this.#signal.aborted || (await task())))
      .catch((error) => {
        if (!this.#signal.aborted) reportError(error);
      });
    return this.#queue;
  }

  /**
   * Other news waits behind the answer, so that what the player has just done by hand is not acted out again.
   * @param {Promise<Match | undefined>} answer
   */
  #awaitAnswer(answer) {
    const slow = setTimeout(() => this.#setSending('slow'), SLOW_AFTER_MS);
    const received = answer.finally(() => clearTimeout(slow));
    this.#unanswered++;
    this.#setSending(this.sending ?? 'sent');
    return this.#enqueue(async () => {
      const reply = await received.finally(() => {
        if (!--this.#unanswered) this.sending = undefined;
      });
      if (!reply) return this.#draw();
      this.feed.receive(reply);
      await this.#absorb(reply, true);
      this.#draw();
    });
  }

  /** @param {LiveMatch['sending']} sending */
  #setSending(sending) {
    this.sending = sending;
    this.#draw();
  }

  /**
   * @param {Match} news
   * @param {boolean} isAnswer To the player's own command.
   */
  async #absorb(news, isAnswer = false) {
    const events = news.events ?? [];
    const { version } = this.match;
    const fresh = events.filter(({ seq }) => seq > version);
    const followsOn = fresh[0]?.seq === version + 1 && this.feed.latest.version - version <= MOST_ACTED;
    if (followsOn && fresh.some(isWorthActing)) await this.#actOut(news, fresh, isAnswer ? this.#madeByHand() : []);
    for (const event of events) this.#note(news, event);
    if (supersedes(news, this.match)) await this.#settle(news);
  }

  /** The types of the events that only repeat what the player has put on the board. */
  #madeByHand() {
    if (this.thrown) return ['automation_changed', 'rolled', 'passed', 'moved'];
    return this.draft?.isComplete ? ['moved'] : [];
  }

  /**
   * @param {Match} news
   * @param {MatchEvent[]} events
   * @param {string[]} madeByHand
   */
  async #actOut(news, events, madeByHand) {
    let isOnBoard = true;
    let shown = this.match;
    let board = shown.game?.board;
    this.#leavePosition();
    for (const event of events) {
      if (this.#signal.aborted) return;
      shown = withScore(shown, event);
      this.acting = event;
      isOnBoard &&= madeByHand.includes(event.type) && event.side === shown.you;
      if (event.type === 'passed' && board) await explainPass(news, event, board);
      if (!isOnBoard) {
        this.table.showSeats({ ...shown, waiting_for: event.side });
        this.#draw();
        const isUnasked = event.automatic || event.side !== news.you;
        if (event.type === 'rolled' && isUnasked && rollsAgain(this.lastTurn, event))
          await this.table.announceAgain(news, event);
        await this.table.act(news, event);
      }
      board = event.board ?? board;
      this.#note(news, event);
    }
  }

  #leavePosition() {
    [this.draft, this.thrown] = [undefined, undefined];
    this.#turn.abort();
    this.#turn = new AbortController();
  }

  /**
   * @param {Match} match
   * @param {MatchEvent} event
   */
  #note(match, event) {
    this.#log.add(match, event);
    this.narrator.tell(match, event);
    if (['moved', 'passed'].includes(event.type) && event.seq > (this.lastTurn?.seq ?? 0)) this.lastTurn = event;
  }

  /**
   * Makes `match` the one shown. A play that is half made survives news that leaves the position alone.
   * @param {Match} match
   */
  async #settle(match) {
    const { game } = match;
    const isNew = Boolean(this.acting) || positionOf(match) !== positionOf(this.match);
    if (isNew) this.#leavePosition();
    if (!this.draft && game?.dice && match.actions.includes('move')) {
      // Not all news has the tree.
      const tree = match.tree ?? (await this.#legalPlays(match, game.dice)).tree;
      this.draft = new Draft(tree, game.turn, game.dice);
    }
    [this.match, this.acting] = [match, undefined];
    if (isNew) this.#markFresh();
    const board = this.draft?.node.board ?? game?.board ?? match.start?.board;
    if (board) this.table.board.checkers.show(board);
    this.table.showSeats(match);
    this.#tick();
    this.#draw();
  }

  /**
   * @param {Match} match
   * @param {number[]} dice
   * @returns {Promise<{tree: TreeNode[], plays: {steps: Step[]}[], reason?: string}>}
   */
  #legalPlays({ variant, game }, dice) {
    const options = { query: { include: 'tree' }, signal: this.#signal };
    return post(`/variants/${variant}/plays`, { board: game?.board, turn: game?.turn, dice }, options);
  }

  #markFresh() {
    clearTimeout(this.#freshness);
    this.isFresh = guardMs() > 0;
    this.#freshness = setTimeout(() => {
      this.isFresh = false;
      this.#draw();
    }, guardMs());
  }

  /** The clocks follow the latest news, even while the board catches up. */
  #tick() {
    this.table.showClocks(this.feed.latest, this.feed.age);
  }

  #draw() {
    showPosition(this);
    this.#changes.dispatchEvent(new Event('change'));
  }
}

/**
 * @param {Match} match
 * @param {MatchEvent} event
 * @returns {Match}
 */
function withScore(match, event) {
  const seat = (/** @type {Side} */ side) => ({ ...match[side], score: event[`${side}_score`] ?? match[side].score });
  return { ...match, white: seat('white'), black: seat('black') };
}

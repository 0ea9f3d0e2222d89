// A match in play. News comes from the stream and from the replies to commands, often twice over; everything that
// moves a checker goes through one queue, so each event is acted out once and in order.
/** @import {Match, MatchEvent, Side, Step} from '../types.js' */
import { other } from '../board/geometry.js';
import { Problem, get, post } from '../core/api.js';
import { h } from '../core/dom.js';
import { follow } from '../core/stream.js';
import { Draft } from './draft.js';
import { Log } from './log.js';
import { Table, diceOf, explainPass } from './table.js';
import { isOver, isPassAndPlay } from './words.js';

/** A longer backlog, as after a spell offline, is skipped rather than acted out. */
const MOST_ACTED = 24;
const LOGGED_ON_ARRIVAL = 120;
/** Refusals which mean only that the match has moved on, as its stream will show. */
const OVERTAKEN = ['stale_version', 'match_over'];

/** @param {Match} match */
const positionOf = ({ game, actions }) => JSON.stringify([game, actions.includes('move')]);

export class LiveMatch {
  /** @type {Draft | undefined} */
  draft;
  /** True while a command is on its way or events are being acted out. */
  busy = false;
  /** @type {Side | undefined} Whose event is being acted out. */
  actor;
  controls = h('div', { class: 'controls' });
  tools = h('div', { class: 'tools' });
  #log = new Log();
  #queue = Promise.resolve();
  /** @type {MatchEvent | undefined} The last play or pass. */
  #lastTurn;
  /** The latest news, which the clocks follow even while the board catches up. */
  #newest;
  #signal;
  #changed;

  /**
   * @param {Match} match
   * @param {string | undefined} inviteCode
   * @param {AbortSignal} signal
   * @param {() => void} changed Called when the controls may need redrawing.
   */
  constructor(match, inviteCode, signal, changed) {
    this.match = match;
    this.inviteCode = inviteCode;
    this.#signal = signal;
    this.#changed = changed;
    this.#newest = { match, at: Date.now() };
    this.table = new Table(match, { tools: this.tools, controls: this.controls, log: this.#log.element });
  }

  start() {
    this.#enqueue(() => this.#settle(this.match));
    if (this.match.clock) {
      const ticker = setInterval(() => this.#tick(), 250);
      this.#signal.addEventListener('abort', () => clearInterval(ticker));
    }
    this.#follow();
  }

  async #follow() {
    const ended = new AbortController();
    const signal = AbortSignal.any([this.#signal, ended.signal]);
    let after = Math.max(0, this.match.version - LOGGED_ON_ARRIVAL);
    /** @type {MatchEvent[]} */
    const batch = [];
    await follow(`/matches/${this.match.id}/stream`, signal, {
      query: () => ({ after, include: 'tree', invite_code: this.inviteCode }),
      message: (type, data) => {
        if (type === 'event') {
          after = data.seq;
          batch.push(data);
        } else if (type === 'match') {
          this.#receive({ ...data, events: batch.splice(0) });
          if (isOver(data)) ended.abort();
        }
      },
    });
    if (signal.aborted) return;
    // The link broke between the match's last event and the `match` message that follows it.
    const last = await get(`/matches/${this.match.id}`, { invite_code: this.inviteCode }, this.#signal);
    this.#receive({ ...last, events: batch });
  }

  /**
   * Sends a command that belongs to the position on the board, and so must not apply to a later one.
   * @param {string} command
   * @param {object} [body]
   */
  async play(command, body) {
    if (this.busy) return;
    this.busy = true;
    this.#draw();
    try {
      await this.send(command, body, this.match.version);
    } finally {
      await this.#enqueue(() => this.#settle(this.match));
    }
  }

  /**
   * @param {string} command
   * @param {object} [body]
   * @param {number} [version]
   */
  async send(command, body, version) {
    try {
      this.#receive(await post(`/matches/${this.match.id}/${command}`, body, { version, query: { include: 'tree' } }));
    } catch (error) {
      if (!(error instanceof Problem && OVERTAKEN.includes(error.code ?? ''))) throw error;
    }
  }

  /** Reads the match again, for what changes without an event, such as the offer of a rematch. */
  async refresh() {
    this.#receive(await get(`/matches/${this.match.id}`, { include: 'tree' }, this.#signal));
  }

  /**
   * Changes the draft, if there is one, and moves the checkers to suit.
   * @param {(draft: Draft) => Step[] | void} change Returns any steps that are to be acted out.
   */
  edit(change) {
    const { draft } = this;
    if (!draft || this.busy) return Promise.resolve();
    const steps = change(draft) || [];
    const { board } = draft.node;
    if (steps.length) this.table.board.showSpots(draft.side, []);
    this.#changed();
    return this.#enqueue(async () => {
      if (draft !== this.draft) return;
      for (const step of steps) await this.table.board.checkers.step(draft.side, step);
      this.table.board.checkers.show(board);
      if (board === draft.node.board) this.#draw();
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

  /** @param {Match} match */
  #receive(match) {
    if (match.version >= this.#newest.match.version) this.#newest = { match, at: Date.now() };
    this.#enqueue(async () => {
      const events = match.events ?? [];
      const fresh = events.filter(({ seq }) => seq > this.match.version);
      const followsOn = fresh[0]?.seq === this.match.version + 1;
      if (followsOn && this.#newest.match.version - this.match.version <= MOST_ACTED) await this.#actOut(match, fresh);
      for (const event of events) this.#note(match, event);
      if (match.version >= this.match.version) await this.#settle(match, this.busy && !fresh.length);
    });
  }

  /**
   * @param {Match} match
   * @param {MatchEvent[]} events
   */
  async #actOut(match, events) {
    if (!events.some((event) => event.dice || event.cube_value || event.level)) return;
    let drafted = this.draft?.isComplete;
    let board = this.match.game?.board;
    [this.busy, this.draft] = [true, undefined];
    for (const event of events) {
      if (this.#signal.aborted) return;
      this.actor = event.side;
      this.table.showSeats({ ...this.match, waiting_for: event.side });
      this.#draw();
      if (event.type === 'passed' && board) await explainPass(match, event, board);
      // The player has just made these steps by hand.
      await this.table.act(match, drafted && event.type === 'moved' ? { ...event, steps: [] } : event);
      if (event.type === 'moved') drafted = false;
      board = event.board ?? board;
      this.#note(match, event);
    }
  }

  /**
   * @param {Match} match
   * @param {MatchEvent} event
   */
  #note(match, event) {
    this.#log.add(match, event);
    if (['moved', 'passed'].includes(event.type) && event.seq > (this.#lastTurn?.seq ?? 0)) this.#lastTurn = event;
  }

  /**
   * Makes `match` the one shown. A play that is half made survives news that leaves the position alone.
   * @param {Match} match
   */
  async #settle(match, stillBusy = false) {
    const { game } = match;
    if (positionOf(match) !== positionOf(this.match)) this.draft = undefined;
    if (!this.draft && game?.dice && match.actions.includes('move')) {
      // A busy server may leave the tree out of a stream's message.
      const position = { board: game.board, turn: game.turn, dice: game.dice };
      const { tree } = match.tree ? match : await post(`/variants/${match.variant}/plays?include=tree`, position);
      this.draft = new Draft(tree, game.turn, game.dice);
    }
    [this.match, this.busy, this.actor] = [match, stillBusy, undefined];
    const board = this.draft?.node.board ?? game?.board ?? match.start?.board;
    if (board) this.table.board.checkers.show(board);
    this.table.showSeats(match);
    this.#tick();
    this.#draw();
  }

  #tick() {
    this.table.showClocks(this.#newest.match, Date.now() - this.#newest.at);
  }

  #draw() {
    const {
      match,
      draft,
      table: { board },
    } = this;
    const { game } = match;
    board.showSpots(draft?.side ?? 'white', draft && !this.busy ? draft.spots : []);
    this.#changed();
    if (!game || this.busy) return;
    const last = this.#lastTurn?.game === game.number ? this.#lastTurn : undefined;
    const offeredTo = game.phase === 'double' ? other(game.turn) : undefined;
    const rolled = game.dice?.map((face) => ({ side: game.turn, face }));
    board.showDice(draft?.dice ?? rolled ?? (last && !offeredTo ? diceOf(last, true) : []));
    board.showTrail(last?.side ?? 'white', (!draft?.steps.length && last?.steps) || []);
    const cube = { value: game.cube_value * (offeredTo ? 2 : 1), owner: game.cube_owner, offeredTo };
    board.showCube(match.use_cube && !game.crawford && match.length !== 1 ? cube : undefined);
    if (isPassAndPlay(match)) board.numberFor(game.turn);
    board.describe();
  }
}

// A match played back from its record, one event at a time.
/** @import {Board, Match, MatchEvent, MatchRecord, Visit} from '../types.js' */
/** @import {Cube} from '../board/dice.js' */
import { other } from '../board/geometry.js';
import { pause } from '../board/motion.js';
import { get } from '../core/api.js';
import { fill, h, sleep, svg } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { me } from '../core/session.js';
import { button } from '../core/widgets.js';
import { logLine } from './log.js';
import { recordButtons } from './record.js';
import { Table, diceOf, explainPass } from './table.js';
import { describe, isOver } from './words.js';

/** @typedef {{event: MatchEvent, board: Board, cube: Cube, white: number, black: number}} Frame */

const ICONS = {
  first: 'M5 5h2v14H5zM19 5v14L8 12z',
  back: 'M16 5v14L6 12z',
  next: 'M8 5v14l10-7z',
  last: 'M17 5h2v14h-2zM5 5v14l11-7z',
};

/**
 * How things stood after each event that is worth showing.
 * @param {MatchRecord} record
 */
function framesOf({ match, events }) {
  /** @type {Frame[]} */
  const frames = [];
  for (const event of events) {
    const { type, side, cube_value: value = 1 } = event;
    const before = frames.at(-1);
    const board = event.board ?? before?.board;
    if (!board || !describe(match, event)) continue;
    let cube = type === 'game_started' || !before ? { value: 1 } : before.cube;
    if (type === 'doubled' && side) cube = { value, offeredTo: other(side) };
    if (type === 'took') cube = { value, owner: side };
    if (type === 'dropped') cube = { value };
    frames.push({
      event,
      board,
      cube,
      white: event.white_score ?? before?.white ?? 0,
      black: event.black_score ?? before?.black ?? 0,
    });
  }
  return frames;
}

class Replay {
  index = 0;
  playing = false;
  #queue = Promise.resolve();
  #caption = h('p', { class: 'caption', role: 'status' });
  #list = h('ol', { class: 'log moves' });
  #toggle = h('button', { class: 'primary', onclick: () => this.togglePlaying() }, t('replay.play'));
  #slider;
  #match;

  /**
   * @param {MatchRecord} record
   * @param {Frame[]} frames
   */
  constructor(record, frames) {
    const you = /** @type {const} */ (['white', 'black']).find(
      (side) => me() && record.match[side].player_id === me()?.id,
    );
    /** @type {Match} */
    const match = { ...record.match, you, clock: undefined, game: undefined };
    this.#match = match;
    this.frames = frames;
    this.#slider = h('input', {
      type: 'range',
      max: frames.length - 1,
      value: 0,
      'aria-label': t('replay.position'),
      oninput: ({ target }) => this.seek(target.valueAsNumber),
    });
    /** @type {(name: keyof ICONS, to: () => number) => Node} */
    const jump = (name, to) =>
      button(
        svg('svg', { class: 'icon', viewBox: '0 0 24 24' }, svg('path', { d: ICONS[name] })),
        () => void this.seek(to()),
        { 'aria-label': t(`replay.${name}`), title: t(`replay.${name}`) },
      );
    fill(
      this.#list,
      frames.map(({ event }, index) => h('li', { onclick: () => this.seek(index) }, logLine(match, event))),
    );
    const controls = h(
      'div',
      { class: 'controls' },
      this.#caption,
      this.#slider,
      h(
        'div',
        { class: 'buttons transport' },
        jump('first', () => 0),
        jump('back', () => this.index - 1),
        this.#toggle,
        jump('next', () => this.index + 1),
        jump('last', () => frames.length - 1),
      ),
      h('div', { class: 'buttons small' }, recordButtons(record)),
    );
    const tools = h(
      'div',
      { class: 'tools' },
      !isOver(match) && h('a', { class: 'button', href: `#/match/${match.id}` }, t('replay.live')),
    );
    this.table = new Table(match, { tools, controls, log: this.#list });
    this.#show(0);
  }

  /** @param {number} index */
  seek(index) {
    this.stop();
    return this.#go(index);
  }

  stop() {
    this.playing = false;
    this.#toggle.textContent = t('replay.play');
  }

  async togglePlaying() {
    if (this.playing) return this.stop();
    const atEnd = () => this.index === this.frames.length - 1;
    if (atEnd()) this.#go(0);
    this.playing = true;
    this.#toggle.textContent = t('replay.pause');
    // Pausing and playing again starts another of these loops, whose first move ends this one.
    for (let reached = this.index; this.playing && reached === this.index && !atEnd();) {
      await this.#go(++reached);
      await Promise.all([pause(700), sleep(150)]);
    }
    if (atEnd()) this.stop();
  }

  /** @param {number} wanted */
  #go(wanted) {
    const index = Math.max(0, Math.min(wanted, this.frames.length - 1));
    const isNext = index === this.index + 1;
    this.index = index;
    this.#slider.value = String(index);
    this.#queue = this.#queue.then(async () => {
      const { event } = this.frames[index];
      if (isNext && index === this.index && event.type === 'moved') await this.table.act(this.#match, event);
      if (index === this.index) this.#show(index);
    });
    return this.#queue;
  }

  /** @param {number} index */
  async #show(index) {
    const { event, board, cube, white, black } = this.frames[index];
    const [match, view] = [this.#match, this.table.board];
    view.checkers.show(board);
    view.showDice(diceOf(event, event.type === 'passed'));
    view.showTrail(event.side ?? 'white', event.steps ?? []);
    view.showCube(match.use_cube && match.length !== 1 ? cube : undefined);
    view.numberFor(event.side ?? view.geometry.viewer);
    view.describe();
    this.table.showSeats({
      ...match,
      waiting_for: event.side,
      white: { ...match.white, score: white },
      black: { ...match.black, score: black },
    });
    this.#list.querySelector('[aria-current]')?.removeAttribute('aria-current');
    const line = /** @type {HTMLElement} */ (this.#list.children[index]);
    line.setAttribute('aria-current', 'step');
    this.#list.scrollTop = line.offsetTop - this.#list.clientHeight / 2;
    const caption = () =>
      fill(this.#caption, logLine(match, event), h('small', {}, `${index + 1} / ${this.frames.length}`));
    caption();
    if (event.type !== 'passed') return;
    // Dragging the slider passes many rolls that nobody stops to wonder about.
    await sleep(120);
    if (index === this.index) await explainPass(match, event, board);
    if (index === this.index) caption();
  }
}

/** @param {Visit} visit */
export async function replayPage({ id, signal }) {
  /** @type {MatchRecord} */
  const record = await get(`/matches/${id}/record.json`, {}, signal);
  const frames = framesOf(record);
  if (!frames.length) return h('p', { class: 'empty' }, t('replay.empty'));
  const replay = new Replay(record, frames);
  signal.addEventListener('abort', () => replay.stop());
  addEventListener(
    'keydown',
    (event) => {
      const way = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
      const taken =
        event.altKey || event.metaKey || (event.target instanceof Element && event.target.closest('input, dialog'));
      if (way && !taken) replay.seek(replay.index + way);
    },
    { signal },
  );
  return replay.table.element;
}

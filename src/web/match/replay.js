// A match played back from its record, one event at a time.
/** @import {Match, MatchRecord, Visit} from '../types.js' */
/** @import {Frame} from './frames.js' */
import { pause } from '../board/motion.js';
import { get } from '../core/api.js';
import { fill, h, sleep, svg } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { replaceAddress } from '../core/place.js';
import { button, cardPage, linkButton } from '../core/widgets.js';
import { correspondent } from './chat.js';
import { framesOf, matchOf } from './frames.js';
import { logLine } from './log.js';
import { showsCube } from './position.js';
import { recordButtons } from './record.js';
import { markLine, onArrowKeys } from './stepping.js';
import { Table, diceOf, explainPass } from './table.js';
import { describe, isOver, outcomeOf } from './words.js';

const ICONS = {
  first: 'M5 5h2v14H5zM19 5v14L8 12z',
  back: 'M16 5v14L6 12z',
  next: 'M8 5v14l10-7z',
  last: 'M17 5h2v14h-2zM5 5v14l11-7z',
};

/**
 * Lists lead here once a match is over, but its messages, its rematch and reporting are on its own page.
 * @param {Match} match
 */
function aftermathLink(match) {
  if (!isOver(match) || !match.you || match.source !== 'played') return undefined;
  return linkButton(`#/match/${match.id}`, t(correspondent(match) ? 'replay.aftermath' : 'rematch'));
}

class Replay {
  /** Before the first `seek`, no frame is shown or comes next. */
  index = -Infinity;
  playing = false;
  #queue = Promise.resolve();
  #caption = h('p', { class: 'caption', role: 'status' });
  #list = h('ol', { class: 'log moves', tabindex: 0, 'aria-label': t('log') });
  #toggle = h('button', { class: 'primary', onclick: () => this.togglePlaying() }, t('replay.play'));
  #slider;
  #match;

  /**
   * @param {MatchRecord} record
   * @param {Frame[]} frames
   * @param {AbortSignal} signal
   */
  constructor(record, frames, signal) {
    /** @type {Match} */
    const match = { ...matchOf(record), clock: undefined, game: undefined };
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
      h(
        'div',
        { class: 'buttons transport' },
        jump('first', () => 0),
        jump('back', () => this.index - 1),
        this.#toggle,
        jump('next', () => this.index + 1),
        jump('last', () => frames.length - 1),
      ),
      this.#slider,
      isOver(match) && match.length > 0 && h('p', { class: 'outcome muted' }, outcomeOf(match)),
      h('div', { class: 'buttons small' }, aftermathLink(matchOf(record)), recordButtons(record)),
    );
    const tools = h(
      'div',
      { class: 'tools' },
      !isOver(match) && linkButton(`#/match/${match.id}`, t('replay.live')),
      match.status === 'finished' && linkButton(`#/analysis/${match.id}`, t('analysis')),
    );
    this.table = new Table(match, { tools, controls, log: this.#list }, signal);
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
    replaceAddress(`#/replay/${this.#match.id}?at=${this.frames[index].event.seq}`);
    this.#queue = this.#queue.then(async () => {
      const { event } = this.frames[index];
      if (isNext && index === this.index && event.type === 'moved') await this.table.act(this.#match, event);
      if (index === this.index) this.#show(index);
    });
    return this.#queue;
  }

  /** @param {number} index */
  async #show(index) {
    const { event, board, cube, white, black, crawford } = this.frames[index];
    const [match, view] = [this.#match, this.table.board];
    view.checkers.show(board);
    view.showDice(diceOf(event, event.type === 'passed'));
    view.showTrail(event.side ?? 'white', event.steps ?? []);
    view.showCube(showsCube(match, crawford) ? cube : undefined);
    view.numberFor(event.side ?? view.geometry.viewer);
    view.describe();
    this.table.showSeats({
      ...match,
      status: 'playing',
      game: /** @type {Match['game']} */ ({ crawford }),
      waiting_for: event.side,
      white: { ...match.white, score: white },
      black: { ...match.black, score: black },
    });
    markLine(this.#list, index);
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
export async function replayPage({ id, query, signal }) {
  /** @type {MatchRecord} */
  const record = await get(`/matches/${id}/record.json`, {}, signal);
  // A record is the same for every reader, so only the match says whose import it is.
  if (record.match.source === 'imported') {
    record.match.imported_by_you = (await get(`/matches/${id}`, {}, signal)).imported_by_you;
  }
  const frames = framesOf(record).filter(({ event }) => describe(record.match, event));
  signal.throwIfAborted();
  if (!frames.length) return cardPage(t('replay'), h('p', {}, t('replay.empty')));
  const replay = new Replay(record, frames, signal);
  const asked = frames.findLastIndex(({ event }) => event.seq <= Number(query.get('at')));
  replay.seek(asked);
  signal.addEventListener('abort', () => replay.stop());
  onArrowKeys((way) => replay.seek(replay.index + way), signal);
  return replay.table.element;
}

// One decision: its position on the board, the best choice beside the one made, and either drawn as arrows.
/** @import {Decision, Match, Side} from '../types.js' */
/** @import {Frame} from '../match/frames.js' */
import { fill, h, svg } from '../core/dom.js';
import { dotted, percent, t, word } from '../core/i18n.js';
import { button } from '../core/widgets.js';
import { showsCube } from '../match/position.js';
import { nameOf } from '../match/words.js';
import { signed } from '../pages/figures.js';
import { showAlternatives } from './alternatives.js';
import { arrowsFor } from './arrows.js';
import { Scene } from './scene.js';
import { showSharing } from './share.js';
import { studyBoard } from './study-board.js';
import { choiceName, lossOf, subjectOf } from './words.js';

/** @typedef {'best' | 'played'} Choice */

export class DecisionView {
  verdict = h('div', { class: 'decision', 'aria-live': 'polite' });
  #arrows = svg('g', { 'aria-hidden': 'true' });
  /** Ends when another decision or choice is shown, and with it any request for this one. */
  #showing = new AbortController();
  #match;
  #frames;
  #signal;
  /** @type {Scene | undefined} */
  #scene;
  #alternatives = button(t('analysis.alternatives'), () => this.#scene && showAlternatives(this.#scene, this.#signal));
  #share = button(t('share'), () => this.#scene && showSharing(this.#scene, this.#signal));
  tools = h('div', { class: 'buttons small study' }, this.#alternatives, this.#share);

  /**
   * @param {Match} match
   * @param {Frame[]} frames
   * @param {Side} viewer
   * @param {AbortSignal} signal
   */
  constructor(match, frames, viewer, signal) {
    this.#signal = signal;
    this.#match = match;
    this.#frames = frames;
    this.board = studyBoard(match, viewer);
    this.board.element.append(this.#arrows);
  }

  /** @param {Decision} decision */
  show(decision) {
    const scene = new Scene(this.#match, this.#frames, decision);
    this.#scene = scene;
    this.#alternatives.disabled = !decision.best;
    const note = h('p', { class: 'note muted' }, this.#equities(decision) ?? this.#figures(decision));
    this.#showPosition(decision, scene.frame);
    fill(this.verdict, this.#heading(decision, scene.frame), this.#choices(decision, scene), note);
    this.#draw(decision, scene, 'best');
  }

  /**
   * @param {Decision} decision
   * @param {Frame} frame
   */
  #showPosition({ side, dice = [] }, { board, cube, crawford }) {
    this.board.checkers.show(board);
    this.board.showDice(dice.map((face) => ({ face, side })));
    this.board.showCube(showsCube(this.#match, crawford) ? cube : undefined);
    this.board.numberFor(side);
    this.board.describe();
  }

  /**
   * @param {Decision} decision
   * @param {Frame} frame
   */
  #heading(decision, frame) {
    const { side, game, judgement, loss } = decision;
    const [own, theirs] = side === 'white' ? [frame.white, frame.black] : [frame.black, frame.white];
    const occasion = [
      t('event.game_started', { game }),
      `${own}–${theirs}`,
      frame.crawford && this.#match.use_cube && t('terms.crawford'),
    ];
    const grade = judgement ?? (loss === 0 ? 'right' : undefined);
    return h(
      'div',
      { class: 'named' },
      h('span', { class: `chip ${side}`, role: 'img', 'aria-label': t(`side.${side}`) }),
      h('b', {}, subjectOf(decision)),
      h('div', { class: 'who' }, h('bdi', {}, nameOf(this.#match, side)), h('small', {}, dotted(occasion))),
      grade && h('span', { class: `tag ${grade}` }, word('judgement', grade)),
    );
  }

  /**
   * @param {Decision} decision
   * @param {Scene} scene
   */
  #choices(decision, scene) {
    const { dice, best, played, loss } = decision;
    /** @type {Choice[]} */
    const choices = best === undefined || best === played ? ['played'] : ['best', 'played'];
    const rows = choices.map((choice, index) =>
      h(
        'label',
        { class: `choice ${choices.length > 1 ? choice : 'best'}` },
        dice &&
          h('input', {
            type: 'radio',
            name: 'choice',
            checked: index === 0,
            onchange: () => this.#draw(decision, scene, choice),
          }),
        h('small', {}, t(`analysis.${choice}`)),
        h('span', { class: dice && decision[choice] ? 'what notation' : 'what' }, choiceName(decision[choice])),
        choice === 'played' && Boolean(loss) && h('b', {}, lossOf(decision)),
      ),
    );
    return h('div', { class: 'choices' }, rows);
  }

  /**
   * Those of the cube actions, as the deciding side sees them.
   * @param {Decision} decision
   */
  #equities({ kind, no_double, double_take = 0, double_drop = 0 }) {
    if (no_double === undefined) return undefined;
    const sign = kind === 'take' ? -1 : 1;
    const [none, take, drop] = [no_double, double_take, double_drop].map((equity) => signed(sign * equity, 3));
    return t(kind === 'take' ? 'analysis.equities.take' : 'analysis.equities.double', { none, take, drop });
  }

  /** @param {Decision} decision */
  #figures({ win_probability, luck }) {
    const chance = t('analysis.chance', { chance: percent(win_probability, 1) });
    return luck === undefined ? chance : `${chance} · ${t('analysis.rollLuck', { luck: signed(luck, 2) })}`;
  }

  /**
   * @param {Decision} decision
   * @param {Scene} scene
   * @param {Choice} choice
   */
  async #draw({ side }, scene, choice) {
    this.#showing.abort();
    this.#showing = new AbortController();
    const { signal } = this.#showing;
    fill(this.#arrows);
    const steps = choice === 'best' ? await scene.bestSteps(signal) : scene.playedSteps;
    if (signal.aborted) return;
    this.#arrows.setAttribute('class', `play ${choice}`);
    fill(this.#arrows, arrowsFor(this.board, side, steps));
  }
}

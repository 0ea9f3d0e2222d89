// One of the player's mistakes, set up on the board to be decided again.
/** @import {Api, Step} from '../types.js' */
/** @typedef {{due: number, showNext: () => unknown, skip: () => unknown}} Series */
import { arrowsFor } from '../analysis/arrows.js';
import { evaluationView } from '../analysis/evaluation.js';
import { studyBoard } from '../analysis/study-board.js';
import { choiceName, decisionAddress, subjectOf } from '../analysis/words.js';
import { other } from '../board/geometry.js';
import { Voice, stepsInWords } from '../board/voice.js';
import { Problem, post } from '../core/api.js';
import { h, refill, svg } from '../core/dom.js';
import { dateTime, dotted, t, word } from '../core/i18n.js';
import { variantTitle } from '../core/variants.js';
import { button, dialog, linkButton } from '../core/widgets.js';
import { Draft } from '../match/draft.js';
import { keepFocus } from '../match/focus.js';
import { playByHand } from '../match/hand.js';
import { showsCube } from '../match/position.js';
import { MAIN, shortcut } from '../match/shortcuts.js';
import { decimal } from '../pages/figures.js';

/** @param {Api['Card']} card */
function stakesOf({ side, length, crawford, use_cube, jacoby, ...card }) {
  const [own, theirs] = [card[`${side}_score`], card[`${other(side)}_score`]];
  return dotted([
    t(`side.${side}`),
    length ? t('practice.score', { own, theirs, length }) : t('terms.money'),
    crawford && use_cube && t('terms.crawford'),
    jacoby && t('terms.jacoby'),
  ]);
}

export class Exercise {
  /** @type {Draft | undefined} */
  draft;
  /** @type {Api['AnswerResult'] | undefined} */
  #result;
  /** @type {Problem | undefined} */
  #refusal;
  #isSending = false;
  #status = h('div', { class: 'status', role: 'status', tabindex: -1 });
  #buttons = h('div', { class: 'buttons' });
  #voice = new Voice();
  #card;
  #series;

  /**
   * @param {Api['Card']} card
   * @param {Series} series
   * @param {AbortSignal} signal
   */
  constructor(card, series, signal) {
    const { variant, side, tree, dice, kind, cube_value, cube_owner } = card;
    this.#card = card;
    this.#series = series;
    this.draft = tree && dice && new Draft(tree, side, dice);
    this.board = studyBoard(card, side);
    const cube =
      kind === 'take' ? { value: 2 * cube_value, offeredTo: side } : { value: cube_value, owner: cube_owner };
    this.board.showCube(showsCube(card, card.crawford) ? cube : undefined);
    const about = h('p', { class: 'muted' }, dotted([variantTitle(variant), t('practice.due', { n: series.due })]));
    this.element = h(
      'div',
      { class: 'analysis practice' },
      h(
        'div',
        { class: 'heading' },
        h('div', {}, h('h1', {}, t('practice')), about),
        linkButton('#/stats', t('practice.end')),
      ),
      h('div', { class: 'position' }, this.board.element),
      h('div', { class: 'controls' }, this.#status, this.#buttons, this.#voice.element),
    );
    playByHand(this, this, signal);
  }

  /** @param {(draft: Draft) => Step[] | void} change */
  edit(change) {
    if (!this.draft || this.#isSending) return;
    this.#voice.say(stepsInWords(this.board, change(this.draft) || []));
    this.draw();
  }

  draw() {
    const { board, draft } = this;
    const { side, dice = [] } = this.#card;
    board.checkers.show(draft?.node.board ?? this.#card.board);
    board.showDice(draft?.dice ?? dice.map((face) => ({ face, side })));
    if (draft) board.showSpots(side, draft.spots, draft.node.board);
    else board.hideSpots();
    board.describe();
    const [headline, detail] = this.#words();
    refill(
      this.#status,
      h('strong', { class: this.#result && (this.#result.correct ? 'right' : 'blunder') }, headline),
      h('span', {}, detail),
    );
    refill(this.#buttons, this.#choices());
    keepFocus(this.element, this.#status);
  }

  #words() {
    const { kind, cube_value } = this.#card;
    const question = word('practice.ask', kind, { dice: subjectOf(this.#card), value: 2 * cube_value });
    if (!this.#result) return [question, this.#refusal?.message ?? stakesOf(this.#card)];
    const { correct, loss, best, due_at } = this.#result;
    return [
      correct ? t('practice.right') : t('practice.wrong', { loss: decimal(loss, 3) }),
      `${t('stats.better', { best: choiceName(best) })}. ${t('practice.again', { time: dateTime(due_at) })}`,
    ];
  }

  #choices() {
    if (this.#result) return this.#waysOn(this.#result);
    const skip = this.#refusal && button(t('practice.skip'), this.#series.skip);
    const { draft } = this;
    if (!draft) return [skip, ...this.#cubeChoices()];
    const undo = () => this.edit((current) => current.undo());
    return [
      skip,
      button(t('undo'), undo, { disabled: !draft.steps.length, 'data-repeat': true, ...shortcut('U') }),
      button(t('practice.check'), () => this.#answer({ steps: draft.steps }), { ...MAIN, disabled: !draft.isComplete }),
    ];
  }

  #cubeChoices() {
    const { kind, beavers } = this.#card;
    const actions =
      kind === 'take' ? { drop: 'N', take: 'Y', ...(beavers && { beaver: 'B' }) } : { no_double: 'N', double: 'D' };
    return Object.entries(actions).map(([action, key]) =>
      button(choiceName(action), () => this.#answer({ action }), shortcut(key)),
    );
  }

  /** @param {Api['AnswerResult']} result */
  #waysOn({ evaluation, match_id, seq }) {
    const title = `${t('analysis.alternatives')}: ${subjectOf(this.#card)}`;
    const showAlternatives = () => dialog(title, evaluationView(this.#card, evaluation)).classList.add('wide');
    return [
      button(t('analysis.alternatives'), showAlternatives),
      linkButton(decisionAddress(match_id, { seq }), t('practice.source')),
      button(t('analysis.next'), this.#series.showNext, MAIN),
    ];
  }

  /** @param {object} answer */
  async #answer(answer) {
    if (this.#isSending) return;
    this.#isSending = true;
    try {
      this.#showResult(await post(`/me/practice/${this.#card.id}/answer`, answer));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      [this.#refusal, this.#isSending] = [error, false];
      this.draw();
    }
  }

  /** @param {Api['AnswerResult']} result */
  #showResult(result) {
    [this.#result, this.draft] = [result, undefined];
    this.draw();
    const steps = result.evaluation.plays?.find(({ notation }) => notation === result.best)?.steps ?? [];
    const arrows = arrowsFor(this.board, this.#card.side, steps);
    this.board.element.append(svg('g', { class: 'play best', 'aria-hidden': 'true' }, arrows));
  }
}

// A match by ear: what happens on the board, in sentences for a screen reader. Points have one numbering at a time,
// that of whoever is to listen, so an opponent's play is not told in their own.
/** @import {Match, MatchEvent, Step} from '../types.js' */
/** @import {Draft} from './draft.js' */
/** @import {LiveMatch} from './live.js' */
import { Voice, diceInWords, stepsInWords } from '../board/voice.js';
import { t } from '../core/i18n.js';
import { showsCube } from './position.js';
import { describe, isPassAndPlay, nameOf, ownSide, passReason, rollsAgain, turnOf } from './words.js';

/** Of a longer backlog, as after a spell offline, only the end is told. */
const MOST_TOLD = 24;

/** @type {(match: Match, scores?: Pick<MatchEvent, 'white_score' | 'black_score'>) => string} */
const scoreInWords = (match, { white_score = match.white.score, black_score = match.black.score } = {}) =>
  t('spoken.score', { white: nameOf(match, 'white'), black: nameOf(match, 'black'), white_score, black_score });

export class Narrator extends Voice {
  /** The last event that needs no telling. */
  #told = Infinity;
  #live;

  /** @param {LiveMatch} live */
  constructor(live) {
    super();
    this.#live = live;
  }

  begin() {
    const { version, game } = this.#live.match;
    this.#told = version;
    this.say(game?.dice && diceInWords(game.dice));
  }

  /**
   * @param {Match} news
   * @param {MatchEvent} event It may have been told before.
   */
  tell(news, event) {
    if (event.seq <= Math.max(this.#told, news.version - MOST_TOLD)) return;
    this.#told = event.seq;
    this.say(...this.#sentences(news, event));
  }

  /**
   * @param {Match} news
   * @param {MatchEvent} event
   */
  #sentences(news, event) {
    const { type, side = 'white', dice: [first, second] = [], steps = [] } = event;
    const { table, lastTurn } = this.#live;
    const [who, name] = /** @type {const} */ ([side === ownSide(news) ? 'you' : 'they', nameOf(news, side)]);
    const listener = isPassAndPlay(news) ? news.game?.turn : table.board.geometry.viewer;
    switch (type) {
      case 'opening_rolled':
        return [t('status.opening', { white: first, black: second }), describe(news, event)];
      case 'rolled':
        return [rollsAgain(lastTurn, event) && t('status.again'), t(`spoken.rolled.${who}`, { name, first, second })];
      case 'moved':
        return [t(`spoken.moved.${who}`, { name, steps: stepsInWords(table.board, steps, listener) })];
      case 'passed':
        return [passReason(event)];
      case 'game_ended':
        return [describe(news, event), scoreInWords(news, event)];
      default:
        return [describe(news, event)];
    }
  }

  /**
   * @param {Draft} draft
   * @param {Step[]} steps Those that the player has just made.
   */
  tellDraft(draft, steps) {
    if (!steps.length) return;
    const left = !draft.isComplete && diceInWords(draft.node.dice_left);
    this.say(stepsInWords(this.#live.table.board, steps), left);
  }

  /** All that a glance would show. */
  tellPosition() {
    const { match, draft, table } = this.#live;
    const { game, waiting_for } = match;
    const dice = draft && !draft.isComplete ? draft.node.dice_left : game?.dice;
    const cubeOwner = game?.cube_owner && ` (${nameOf(match, game.cube_owner)})`;
    this.say(
      waiting_for && turnOf(match, waiting_for),
      dice && diceInWords(dice),
      table.board.describe(),
      scoreInWords(match),
      game && showsCube(match, game.crawford) && t('board.cube', { value: game.cube_value }) + (cubeOwner ?? ''),
    );
  }
}

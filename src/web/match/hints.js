// The computer's advice, for the score and the cube as they stand: the best plays of a roll, or what to do with the cube.
/** @import {Evaluation, Play} from '../types.js' */
/** @import {LiveMatch} from './live.js' */
import { cubeOutcomes } from '../analysis/evaluation.js';
import { post } from '../core/api.js';
import { h } from '../core/dom.js';
import { percent, t } from '../core/i18n.js';
import { button, closeDialog, dialog } from '../core/widgets.js';
import { signed } from '../pages/figures.js';
import { closeWithTurn } from './dialogs.js';
import { shortcut } from './shortcuts.js';

const MOST_SHOWN = 5;

/**
 * Rated matches and those of a tournament have no hints.
 * @param {LiveMatch} live
 */
export const hintButton = (live) =>
  !live.match.rated && !live.match.tournament_id && button(t('hint'), () => showHint(live), shortcut('H'));

/** @param {LiveMatch} live */
async function showHint(live) {
  const { turn, thrown, match } = live;
  const { game, variant, length, use_cube, white, black } = match;
  if (!game) return;
  const { board, crawford, cube_value, cube_owner, dice = thrown?.dice } = game;
  const stakes = {
    length,
    white_score: white.score,
    black_score: black.score,
    crawford,
    use_cube,
    cube_value,
    cube_owner,
  };
  /** @type {Evaluation} */
  const evaluation = await post(`/variants/${variant}/evaluation`, { board, turn: game.turn, dice, ...stakes });
  if (turn.aborted || thrown !== live.thrown || live.busy || !live.controls.isConnected) return;
  const { plays } = evaluation;
  closeWithTurn(live, plays ? showPlays(live, plays) : showCubeAction(evaluation, game.phase === 'double'));
}

/**
 * @param {LiveMatch} live
 * @param {Play[]} plays
 */
function showPlays(live, plays) {
  const rows = plays.slice(0, MOST_SHOWN).map(({ notation, steps, win_probability = 0, equity = 0 }) => {
    const tryOut = () => {
      closeDialog();
      live.edit((draft) => draft.replaceWith(steps));
    };
    const row = button('', tryOut, { class: 'hint' });
    row.append(
      h('span', { class: 'notation' }, notation),
      h('small', {}, percent(win_probability, 1)),
      h('b', {}, signed(equity, 3)),
    );
    return row;
  });
  return dialog(t('hint.title'), h('p', { class: 'muted' }, t('hint.help')), rows);
}

/**
 * @param {Evaluation} evaluation As the side that may double sees it.
 * @param {boolean} isDoubled Whether the player is the one to answer.
 */
function showCubeAction({ cube, win_probability = 0 }, isDoubled) {
  const { should_double, should_take } = cube ?? {};
  const answer = should_take ? 'take' : 'drop';
  const advice = isDoubled ? answer : should_double ? 'double' : 'roll';
  return dialog(
    t('hint.cube'),
    h('p', { class: 'advice' }, t(`hint.do.${advice}`)),
    h('p', {}, t('hint.chance', { chance: percent(isDoubled ? 1 - win_probability : win_probability, 1) })),
    cube && cubeOutcomes(cube, isDoubled),
    h('p', { class: 'muted' }, t('hint.equity')),
  );
}

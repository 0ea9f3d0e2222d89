// The organiser's report of who won a pairing.
/** @import {Pairing, Side, Tournament, TournamentCommand} from '../types.js' */
import { SIDES } from '../board/geometry.js';
import { h } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { closeDialog, dialog, form } from '../core/widgets.js';
import { isKnockout, nameIn } from './words.js';

/**
 * `actions` says that some pairing takes a result. This one does if it has both players, and its winner has not gone on.
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 */
export function mayReport(tournament, { white_id, black_id, winner_id, round }) {
  const buildsOnIt = (/** @type {Pairing} */ later) =>
    later.round > round && [later.white_id, later.black_id].includes(winner_id) && (later.match_id || later.outcome);
  const isFinal = isKnockout(tournament) && winner_id && tournament.pairings.some(buildsOnIt);
  return tournament.actions.includes('result') && Boolean(white_id && black_id) && !isFinal;
}

/**
 * Nobody is chosen beforehand but the winner so far, so that a stray tap reports nothing new.
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 * @param {Side} side
 */
function contender(tournament, pairing, side) {
  const id = pairing[`${side}_id`];
  const name = nameIn(tournament, id);
  const choice = { type: 'radio', name: 'winner', value: side, required: true, checked: id === pairing.winner_id };
  return h(
    'div',
    { class: 'contender' },
    h('label', {}, h('input', choice), h('bdi', {}, name)),
    h('input', {
      type: 'number',
      name: side,
      min: 0,
      max: 9999,
      value: pairing[`${side}_score`],
      placeholder: t('result.score'),
      'aria-label': t('result.scoreOf', { name }),
    }),
  );
}

/**
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 * @param {TournamentCommand} command
 */
export function askForResult(tournament, pairing, command) {
  const score = (/** @type {string} */ typed) => (typed ? Number(typed) : undefined);
  const report = async (/** @type {Record<string, string>} */ { winner, white, black }) => {
    const result = { winner, white_score: score(white), black_score: score(black) };
    await command(`pairings/${pairing.number}/result`, result);
    closeDialog();
  };
  const contenders = SIDES.map((side) => contender(tournament, pairing, side));
  const isBeingPlayed = pairing.match_id && !pairing.outcome;
  dialog(
    t(pairing.outcome ? 'result.correct.title' : 'result.report.title'),
    form(
      t('result.save'),
      report,
      h('fieldset', { class: 'contenders' }, h('legend', {}, t('result.help')), contenders),
      isBeingPlayed && h('p', { class: 'muted' }, t('result.stopsMatch')),
    ),
  );
}

// The report of who won a pairing.
/** @import {Pairing, Side, Tournament, TournamentCommand} from '../types.js' */
import { SIDES } from '../board/geometry.js';
import { h } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { me } from '../core/session.js';
import { button, closeDialog, dialog, form } from '../core/widgets.js';
import { isIn, isOrganiser, nameIn } from './words.js';

/**
 * `actions` says that some pairing takes a result. A player may report only their own, and only once.
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 */
export function mayReport(tournament, pairing) {
  const isTheirs = isOrganiser(tournament) || (isIn(pairing, me()?.id) && !pairing.outcome);
  return tournament.actions.includes('result') && Boolean(pairing.white_id && pairing.black_id) && isTheirs;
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
  const clear = async () => {
    await command(`pairings/${pairing.number}/result`, undefined, 'DELETE');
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
      isBeingPlayed &&
        h('p', { class: 'muted' }, t(tournament.terms.rated ? 'result.leavesMatch' : 'result.stopsMatch')),
    ),
    pairing.outcome === 'reported' && button(t('result.clear'), clear, { class: 'quiet' }),
  );
}

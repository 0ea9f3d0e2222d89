// The computer's best plays for the roll, any of which can be tried on the board.
/** @import {Hint} from '../types.js' */
/** @import {LiveMatch} from './live.js' */
import { post } from '../core/api.js';
import { h } from '../core/dom.js';
import { percent, t } from '../core/i18n.js';
import { button, closeDialog, dialog } from '../core/widgets.js';

const MOST_SHOWN = 5;

/** @param {LiveMatch} live */
export async function showHints(live) {
  const {
    draft,
    match: { game, variant },
  } = live;
  if (!game) return;
  /** @type {{plays: Hint[]}} */
  const { plays } = await post(`/variants/${variant}/hint`, { board: game.board, turn: game.turn, dice: game.dice });
  if (draft !== live.draft || !live.controls.isConnected) return;
  const rows = plays.slice(0, MOST_SHOWN).map(({ notation, steps, win_probability, cubeless_equity }) => {
    const tryOut = () => {
      closeDialog();
      return live.edit((current) => void (current === draft && current.replaceWith(steps)));
    };
    const row = button('', tryOut, { class: 'hint' });
    row.append(
      h('span', { class: 'notation' }, notation),
      h('b', {}, percent(win_probability, 1)),
      h('small', {}, `${cubeless_equity < 0 ? '−' : '+'}${Math.abs(cubeless_equity).toFixed(3)}`),
    );
    return row;
  });
  dialog(t('hint.title'), h('p', { class: 'muted' }, t('hint.help')), rows);
}

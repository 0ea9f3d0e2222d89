// Dialogs over a match that goes on behind them.
/** @import {LiveMatch} from './live.js' */
import { t } from '../core/i18n.js';
import { toast } from '../core/notices.js';
import { whileOpen } from '../core/widgets.js';

/**
 * Closes a dialog when the position changes, so that it cannot act on a turn that the player has not seen.
 * @param {LiveMatch} live
 * @param {HTMLDialogElement} opened
 */
export function closeWithTurn(live, opened) {
  const close = () => {
    if (!opened.open) return;
    opened.close();
    toast(t('order.overtaken'));
  };
  live.turn.addEventListener('abort', close);
}

/**
 * Draws a dialog's content now, and again whenever the match changes.
 * @param {LiveMatch} live
 * @param {HTMLDialogElement} opened
 * @param {() => void} draw
 */
export function keepCurrent(live, opened, draw) {
  live.onChange(draw, whileOpen(opened));
  draw();
}

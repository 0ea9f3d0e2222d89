// Telling the server's operator about a player.
import { post } from '../core/api.js';
import { h } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { toast } from '../core/notices.js';
import { dialog, form, textArea } from '../core/widgets.js';

const LONGEST_REPORT = 2000;

/**
 * @param {{id: string, name: string}} player
 * @param {string} [matchId] The match in which it happened, whose messages the operator can then read.
 */
export function askForReport({ id, name }, matchId) {
  const send = async (/** @type {Record<string, string>} */ { text }) => {
    await post('/reports', { player: id, match_id: matchId, text });
    opened.close();
    toast(t('report.sent'));
  };
  const text = textArea(t('report.text'), { name: 'text', rows: 4, maxlength: LONGEST_REPORT, required: true });
  const opened = dialog(
    t('report.title', { name }),
    h('p', { class: 'muted' }, t('report.help')),
    form(t('report.send'), send, text),
  );
}

// What can be done with a match's record: check its dice, download it, or amend or remove an import.
/** @import {Match, MatchRecord} from '../types.js' */
import { download, send } from '../core/api.js';
import { h } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { button, dangerButton, dialog } from '../core/widgets.js';
import { askForOccasion, askForSeat } from '../imports/amend.js';
import { checkDice, firstCommitment } from './fairness.js';
import { matchOf } from './frames.js';

/** @param {MatchRecord} record */
export function recordButtons(record) {
  const { id, variant, imported_by_you, fairness, warnings } = record.match;
  const saver = (/** @type {'json' | 'mat'} */ type) =>
    button(t(`download.${type}`), () => download(`kotra-${id}.${type}`, `/matches/${id}/record.${type}`));
  const remove = async () => {
    await send('DELETE', `/imports/${id}`);
    location.hash = '#/history';
  };
  return [
    fairness && button(t('fair.check'), () => showCheck(record)),
    button(t('download'), () => dialog(t('download'), saver('json'), variant === 'backgammon' && saver('mat'))),
    Boolean(warnings?.length) && button(t('import.warnings'), () => showWarnings(warnings)),
    imported_by_you && button(t('import.claim'), () => askForSeat(matchOf(record))),
    imported_by_you && button(t('import.occasion'), () => askForOccasion(record.match)),
    imported_by_you && dangerButton(t('import.remove'), t('import.remove.warning'), remove),
  ];
}

/** @param {Match['warnings']} warnings */
function showWarnings(warnings = []) {
  const lines = warnings.map(({ line, detail }) =>
    h('li', {}, line > 0 && t('import.line', { line }), h('span', { lang: 'en' }, detail)),
  );
  dialog(
    t('import.warnings'),
    h('p', { class: 'muted' }, t('import.warnings.help')),
    h('ul', { class: 'warnings' }, lines),
  );
}

/** @param {MatchRecord} record */
async function showCheck({ match, events }) {
  const [commitment, secret] = [firstCommitment(match), match.fairness?.secret];
  const { verdict, throws } = await checkDice({ commitment, secret }, events);
  /** @type {(label: string, value: string) => Node} */
  const figure = (label, value) => h('p', {}, h('small', {}, label), h('code', {}, value));
  dialog(
    t('fair.check'),
    h('p', { class: `verdict ${verdict}` }, t(`fair.${verdict}`, { n: throws, next: throws + 1 })),
    h('p', { class: 'muted' }, t('fair.how')),
    figure(t('fair.commitment'), commitment),
    secret && figure(t('fair.secret'), secret),
  );
}

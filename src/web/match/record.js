// What can be done with a match's record: check its dice, download it, or remove an import.
/** @import {MatchRecord} from '../types.js' */
import { download, send } from '../core/api.js';
import { h } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { button, dangerButton, dialog } from '../core/widgets.js';
import { checkDice, firstCommitment } from './fairness.js';

/** @param {MatchRecord} record */
export function recordButtons(record) {
  const { id, variant, source, fairness, warnings } = record.match;
  const saver = (/** @type {'json' | 'mat'} */ type) =>
    button(t(`download.${type}`), () => download(`kotra-${id}.${type}`, `/matches/${id}/record.${type}`));
  const remove = async () => {
    await send('DELETE', `/imports/${id}`);
    location.hash = '#/history';
  };
  const showWarnings = () =>
    dialog(
      t('import.warnings'),
      h(
        'ul',
        {},
        warnings?.map(({ line, detail }) => h('li', {}, t('import.line', { line, detail }))),
      ),
    );
  return [
    fairness && button(t('fair.check'), () => showCheck(record)),
    button(t('download'), () => dialog(t('download'), saver('json'), variant === 'backgammon' && saver('mat'))),
    Boolean(warnings?.length) && button(t('import.warnings'), showWarnings),
    source === 'imported' && dangerButton(t('import.remove'), t('import.remove.warning'), remove),
  ];
}

/** @param {MatchRecord} record */
function showCheck({ match, events }) {
  const [commitment, secret] = [firstCommitment(match), match.fairness?.secret];
  const { verdict, throws } = secret
    ? checkDice({ commitment, secret }, events)
    : { verdict: /** @type {const} */ ('early'), throws: 0 };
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

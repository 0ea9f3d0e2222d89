// Changing what is known of one import: whose seat is whose, and when and where it was played.
/** @import {Match} from '../types.js' */
import { SIDES } from '../board/geometry.js';
import { send } from '../core/api.js';
import { t } from '../core/i18n.js';
import { reopenPage } from '../core/navigation.js';
import { toast } from '../core/notices.js';
import { changesTo, dialog, form, input, select } from '../core/widgets.js';
import { nameOf } from '../match/words.js';

/**
 * @param {Match} match
 * @param {object} body
 */
async function amend({ id }, body) {
  await send('PATCH', `/imports/${id}`, { body });
  toast(t('saved'));
  reopenPage();
}

/** @param {Match} match */
export function askForSeat(match) {
  /** @type {[string, string][]} */
  const seats = SIDES.map((side) => [side, nameOf(match, side)]);
  const none = t('import.claim.none');
  const choice = select(t('import.claim.help'), 'side', [...seats, ['none', none]], match.you ?? 'none');
  dialog(
    t('import.who'),
    form(t('import.claim.save'), (values) => amend(match, values), choice),
  );
}

/** @param {Match} match */
export function askForOccasion(match) {
  const { undated, created_at, event_name = '', event_round = '', site = '' } = match;
  const known = { played_at: undated ? '' : created_at.slice(0, 10), event_name, event_round, site };
  const text = (/** @type {'event_name' | 'event_round' | 'site'} */ name) =>
    input(t(`import.${name}`), { name, value: known[name], maxlength: 100, autocapitalize: 'sentences' });
  dialog(
    t('import.occasion'),
    form(
      t('import.claim.save'),
      // A date that is sent again would lose its time of day.
      (values) => amend(match, changesTo(known, values)),
      input(t('import.date'), { name: 'played_at', type: 'date', value: known.played_at, required: !undated }),
      text('event_name'),
      text('event_round'),
      text('site'),
    ),
  );
}

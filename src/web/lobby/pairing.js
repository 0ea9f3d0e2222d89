// Quick pairing. It offers few terms, so that two players are likely to ask for the same.
/** @import {Variant} from '../types.js' */
/** @import {Choices} from '../core/widgets.js' */
/** @import {Values} from './terms.js' */
import { h } from '../core/dom.js';
import { t, word } from '../core/i18n.js';
import { isLive } from '../core/inbox.js';
import { me } from '../core/session.js';
import { save, saved } from '../core/storage.js';
import { variantTitle } from '../core/variants.js';
import { dialog, segments } from '../core/widgets.js';
import { clockTerms } from '../match/words.js';
import { startMatch } from '../pages/new-match.js';
import { guestNameField } from './invite.js';
import { lifetimeOf } from './offers.js';
import { CLOCKS, ratedField, termsForm } from './terms.js';

/**
 * A short match: long enough for the cube to matter, in a game that has one.
 * @param {Variant} variant
 */
export const quickTerms = ({ variant, default_use_cube }) => ({ variant, length: default_use_cube ? 3 : 1 });

/**
 * @param {Variant} variant
 * @param {Values} values
 */
function pair(variant, { clock: pace, rated = '', guest }) {
  save({ forms: { ...saved.forms, pair: { clock: pace, rated } } });
  const terms = { ...quickTerms(variant), clock: CLOCKS[pace], rated: Boolean(rated) };
  // By post, a roll that needs no thought should not cost a visit.
  const own = { auto_roll: !isLive(terms), expires_in_seconds: lifetimeOf(terms, 'lobby') };
  return startMatch({ ...terms, ...own, pair: true }, guest);
}

/** @param {Variant} variant */
export function askForPace(variant) {
  const isVisitor = !me();
  /** @type {Choices} */
  const paces = Object.keys(CLOCKS).map((pace) => [pace, word('clock', pace)]);
  const fields = (/** @type {Values} */ values) => [
    segments(t('pair.pace'), 'clock', paces, values.clock),
    h('p', { class: 'muted' }, t('pair.clock', { clock: clockTerms(CLOCKS[values.clock]) })),
    ratedField(values),
    isVisitor && guestNameField(values.guest),
  ];
  dialog(
    t('opponent.pair'),
    h('p', {}, `${variantTitle(variant.variant)} · ${t('terms.length', { n: quickTerms(variant).length })}`),
    termsForm({
      submit: t('pair.start'),
      action: (values) => pair(variant, values),
      fields,
      values: saved.forms?.pair ?? { clock: 'live' },
      reshapedBy: ['clock'],
    }),
  );
}

// Starting a match with a bot, a friend or anyone, or on one device.
/** @import {Match, Player} from '../types.js' */
/** @import {Choices} from '../core/widgets.js' */
/** @import {Values} from '../lobby/terms.js' */
/** @typedef {'bot' | 'friend' | 'anyone' | 'me'} Kind */
import { SIDES } from '../board/geometry.js';
import { Problem, get, post } from '../core/api.js';
import { h } from '../core/dom.js';
import { t, word } from '../core/i18n.js';
import { remember } from '../core/inbox.js';
import { ensurePlayer, me } from '../core/session.js';
import { save, saved } from '../core/storage.js';
import { setupOf, variantNamed } from '../core/variants.js';
import { checkbox, dialog, input, segments } from '../core/widgets.js';
import { guestNameField } from '../lobby/invite.js';
import { lifetimeOf } from '../lobby/offers.js';
import * as terms from '../lobby/terms.js';

/**
 * @param {object} request
 * @param {string} [guestName] For a visitor who has none yet.
 */
export async function startMatch(request, guestName) {
  await ensurePlayer(guestName);
  /** @type {Match} */
  const match = await post('/matches', request);
  location.hash = `#/match/${match.id}`;
  remember([match]);
}

/**
 * The server would take one's own name, however it is spelt, as asking to pass and play.
 * @param {Values} values
 */
async function refuseOwnName({ opponent = '', guest }) {
  if (!opponent.trim()) return;
  await ensurePlayer(guest);
  // If there is no such player, the challenge itself is refused in better words.
  const named = await get(`/players/${encodeURIComponent(opponent.trim())}`).catch(() => undefined);
  if (named?.id === me()?.id) throw new Problem({ code: 'invalid_field', field: 'opponent' }, '/players');
}

/**
 * Whom the match is for, and so who may see it and how long it waits.
 * @param {Kind} kind
 * @param {Values} values
 */
function audienceOf(kind, values) {
  const common = terms.termsFrom(values);
  if (kind === 'bot') return { opponent: values.bot };
  if (kind === 'me') return { opponent: 'me', dice_source: values.manual ? 'manual' : 'server' };
  if (kind === 'anyone') return { visibility: 'public', expires_in_seconds: lifetimeOf(common, 'lobby') };
  const opponent = values.opponent.trim() || undefined;
  // A rated match is public, so only `invite_only` keeps its seat for whoever has the link.
  return { opponent, invite_only: common.rated && !opponent, expires_in_seconds: lifetimeOf(common, 'invitation') };
}

/** @param {Values} values */
function sideField({ variant, side }) {
  const setup = setupOf(variantNamed(variant));
  /** @type {Choices} */
  const sides = SIDES.map((each) => [each, word('role', setup[each].role) || t(`side.${each}`)]);
  return segments(t('new.side'), 'side', [['random', t('new.random')], ...sides], side);
}

/**
 * @param {Player[]} bots
 * @param {Values} values
 */
function botField(bots, { bot = 'bot-medium' }) {
  /** @type {Choices} */
  const choices = bots.map(({ name }) => [name, word('strength', name) || name]);
  return segments(t('new.level'), 'bot', choices, bot);
}

/** @param {Values} values */
const autoRollField = ({ auto_roll }) => checkbox(t('auto_roll'), { name: 'auto_roll', checked: Boolean(auto_roll) });

/**
 * The clock and the rating matter most, so the rest is folded away unless some of it has been chosen.
 * @param {Values} values
 * @param {boolean} isVisitor
 */
function fieldsForPeople(values, isVisitor) {
  const { side = 'random', auto_roll, rated } = values;
  // A rated match takes the layout that the server holds to be fair.
  const others = h(
    'div',
    { class: 'stack' },
    sideField(values),
    !rated && terms.layoutField(values),
    autoRollField(values),
  );
  return [
    terms.clockField(values, Boolean(rated)),
    terms.ratedField(values),
    terms.cubeField(values),
    isVisitor && guestNameField(values.guest),
    h('details', { open: side !== 'random' || Boolean(auto_roll) }, h('summary', {}, t('new.more')), others),
  ];
}

/**
 * @param {{kind: Kind, bots: Player[], isVisitor: boolean}} form
 * @param {Values} values
 */
function fields({ kind, bots, isVisitor }, values) {
  const [variant, length] = [terms.variantField(values), terms.lengthField(values)];
  const board = () => [terms.layoutField(values), terms.cubeField(values)];
  switch (kind) {
    case 'bot':
      return [variant, botField(bots, values), length, sideField(values), ...board(), autoRollField(values)];
    case 'me':
      return [
        variant,
        length,
        ...board(),
        checkbox(t('new.manual'), { name: 'manual', checked: Boolean(values.manual) }),
      ];
    case 'friend': {
      const friend = { name: 'opponent', value: values.opponent, placeholder: t('new.friend.empty') };
      return [variant, input(t('new.friend'), friend), length, ...fieldsForPeople(values, isVisitor)];
    }
    case 'anyone':
      return [variant, length, ...fieldsForPeople(values, isVisitor)];
  }
}

/**
 * Opens one kind of form, filled in as that kind was last time.
 * @param {Kind} kind
 * @param {{variant?: string, opponent?: string}} given
 */
export async function askForTerms(kind, { variant: variantName, opponent = '' }) {
  const shape = { kind, bots: kind === 'bot' ? (await get('/bots')).items : [], isVisitor: !me() };
  const last = saved.forms?.[kind];
  const variant = variantNamed(variantName ?? last?.variant);
  const start = async (/** @type {Values} */ values) => {
    await refuseOwnName(values);
    save({ forms: { ...saved.forms, [kind]: { ...values, opponent: '', guest: '' } } });
    const own = { side: values.side, auto_roll: Boolean(values.auto_roll) };
    return startMatch({ ...terms.termsFrom(values), ...audienceOf(kind, values), ...own }, values.guest);
  };
  const element = terms.termsForm({
    submit: t(`new.start.${kind}`),
    action: start,
    fields: (values) => fields(shape, values),
    values: { ...last, ...(last?.variant !== variant.variant && terms.usualValues(variant)), opponent },
    reshapedBy: ['variant', 'rated'],
  });
  dialog(t(`opponent.${kind}`), element);
}

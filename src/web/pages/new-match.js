// Starting a match. The choices offered come from the variant's description.
/** @import {Match, Player, Variant} from '../types.js' */
/** @import {Choices} from '../core/widgets.js' */
import { SIDES } from '../board/geometry.js';
import { get, post } from '../core/api.js';
import { fill, h } from '../core/dom.js';
import { t, word } from '../core/i18n.js';
import { ensurePlayer, me } from '../core/session.js';
import { save, saved } from '../core/storage.js';
import { setupOf, variantChoices, variantNamed } from '../core/variants.js';
import { checkbox, dialog, form, input, segments, select, valuesOf } from '../core/widgets.js';
import { clockTerms } from '../match/words.js';

/** @type {Record<string, NonNullable<Match['clock']>>} */
const CLOCKS = {
  blitz: { delay_seconds: 8, reserve_seconds: 120 },
  live: { delay_seconds: 12, reserve_seconds: 600 },
  post: { delay_seconds: 86400, reserve_seconds: 604800 },
};
const LENGTHS = ['1', '3', '5', '7', '11'];

/**
 * @param {object} terms
 * @param {string} [name] For a visitor who has none yet.
 */
export async function startMatch(terms, name) {
  await ensurePlayer(name);
  location.hash = `#/match/${(await post('/matches', terms)).id}`;
}

/** @param {Record<string, string>} values */
function termsFrom(values) {
  const { kind, variant, length, side, layout } = values;
  const rated = Boolean(values.rated);
  return {
    variant,
    side,
    layout,
    rated,
    length: Number(length),
    opponent: { bot: values.bot, me: 'me', friend: values.opponent?.trim() || undefined }[kind],
    visibility: kind === 'anyone' || rated ? 'public' : 'private',
    use_cube: Boolean(values.cube),
    clock: CLOCKS[values.clock],
    dice_source: values.manual ? 'manual' : 'server',
    auto_roll: Boolean(values.auto_roll),
  };
}

/**
 * @param {Variant} variant
 * @param {Record<string, string>} values
 */
function variantFields(variant, { kind, side, layout, rated, length, cube }) {
  /** @type {Choices} */
  const sides = SIDES.map((each) => [each, word('role', setupOf(variant)[each].role) || t(`side.${each}`)]);
  /** @type {Choices} */
  const layouts = variant.setups.flatMap((setup) =>
    setup.layout ? [[setup.layout, word('layout', setup.layout) || setup.layout]] : [],
  );
  return [
    segments(
      t('new.length'),
      'length',
      LENGTHS.map((points) => [points, points]),
      length,
    ),
    kind !== 'me' && segments(t('new.side'), 'side', [['random', t('new.random')], ...sides], side),
    // A rated match takes the layout that the server holds to be fair.
    layouts.length > 1 && !rated && segments(t('new.layout'), 'layout', layouts, layout ?? variant.default_layout),
    variant.cube_allowed && checkbox(t('new.cube'), { name: 'cube', checked: Boolean(cube) }),
  ];
}

/**
 * @param {Record<string, string>} values
 * @param {Player[]} bots
 */
function fields(values, bots) {
  const { kind } = values;
  const withPerson = kind === 'friend' || kind === 'anyone';
  const rated = withPerson ? values.rated : '';
  /** @type {Choices} */
  const clocks = Object.entries(CLOCKS).map(([name, clock]) => [name, `${word('clock', name)}: ${clockTerms(clock)}`]);
  return [
    h('input', { type: 'hidden', name: 'kind', value: kind }),
    select(t('variant'), 'variant', variantChoices(), values.variant),
    kind === 'bot' &&
      segments(
        t('new.level'),
        'bot',
        bots.map(({ name }) => [name, word('strength', name) || name]),
        values.bot ?? 'bot-medium',
      ),
    kind === 'friend' &&
      input(t('new.friend'), { name: 'opponent', value: values.opponent, placeholder: t('new.friend.empty') }),
    ...variantFields(variantNamed(values.variant), { ...values, rated }),
    withPerson &&
      select(
        t('new.clock'),
        'clock',
        rated ? clocks : [['', t('clock.none')], ...clocks],
        values.clock || (rated && 'live'),
      ),
    withPerson && checkbox(t('new.rated'), { name: 'rated', checked: Boolean(rated) }),
    kind === 'me'
      ? checkbox(t('new.manual'), { name: 'manual', checked: Boolean(values.manual) })
      : checkbox(t('auto_roll'), { name: 'auto_roll', checked: Boolean(values.auto_roll) }),
    withPerson && !me() && input(t('name.optional'), { name: 'name', value: values.name, maxlength: 30 }),
  ];
}

/**
 * Opens the form, filled in as it was last time.
 * @param {'bot' | 'friend' | 'anyone' | 'me'} kind
 * @param {{variant?: string, opponent?: string}} given
 */
export async function askForTerms(kind, given) {
  /** @type {Player[]} */
  const bots = kind === 'bot' ? (await get('/bots')).items : [];
  const body = h('div', { class: 'stack' });
  const element = form(
    t(`new.start.${kind}`),
    (values) => {
      save({ terms: { ...values, opponent: '', name: '' } });
      return startMatch(termsFrom(values), values.name?.trim());
    },
    body,
  );
  /** @type {(values: Record<string, string>, isNewVariant: boolean) => void} */
  const draw = (values, isNewVariant) => {
    const { default_use_cube: cube, default_layout: layout = '' } = variantNamed(values.variant);
    fill(
      body,
      fields(isNewVariant ? { ...values, layout, cube: cube ? 'on' : '', length: cube ? '5' : '1' } : values, bots),
    );
  };
  element.addEventListener('change', ({ target }) => {
    const { name } = /** @type {HTMLInputElement} */ (target);
    if (name !== 'variant' && name !== 'rated') return;
    draw(valuesOf(element), name === 'variant');
    /** @type {HTMLElement} */ (element.elements.namedItem(name)).focus();
  });
  const values = { ...saved.terms, ...given, kind };
  draw(values, values.variant !== saved.terms?.variant);
  dialog(t(`opponent.${kind}`), element);
}

// The form fields that matches and tournaments share. The choices offered come from the variant's description.
/** @import {Match, Variant} from '../types.js' */
/** @import {Child} from '../core/dom.js' */
/** @import {Choices} from '../core/widgets.js' */
/** @typedef {Record<string, string>} Values */
import { fill, h } from '../core/dom.js';
import { t, word } from '../core/i18n.js';
import { variantChoices, variantNamed } from '../core/variants.js';
import { checkbox, form, segments, select, valuesOf } from '../core/widgets.js';
import { clockTerms } from '../match/words.js';

/** @type {Record<string, NonNullable<Match['clock']>>} */
export const CLOCKS = {
  blitz: { delay_seconds: 8, reserve_seconds: 120 },
  live: { delay_seconds: 12, reserve_seconds: 600 },
  post: { delay_seconds: 86400, reserve_seconds: 604800 },
};
const LENGTHS = ['1', '3', '5', '7', '11'];

/** @param {Values} values */
export const variantField = ({ variant }) => select(t('variant'), 'variant', variantChoices(), variant);

/** @param {Values} values */
export function lengthField({ length }) {
  /** @type {Choices} */
  const lengths = LENGTHS.map((points) => [points, points]);
  return segments(t('new.length'), 'length', lengths, length);
}

/** @param {Values} values */
export function layoutField({ variant, layout }) {
  const { setups, default_layout } = variantNamed(variant);
  /** @type {Choices} */
  const layouts = setups.flatMap((setup) =>
    setup.layout ? [[setup.layout, word('layout', setup.layout) || setup.layout]] : [],
  );
  return layouts.length > 1 && segments(t('new.layout'), 'layout', layouts, layout || default_layout);
}

/** @param {Values} values */
export const cubeField = ({ variant, cube }) =>
  variantNamed(variant).cube_allowed && checkbox(t('new.cube'), { name: 'cube', checked: Boolean(cube) });

/**
 * @param {Values} values
 * @param {boolean} isNeeded
 */
export function clockField({ clock }, isNeeded) {
  /** @type {Choices} */
  const clocks = Object.entries(CLOCKS).map(([name, terms]) => [name, `${word('clock', name)}: ${clockTerms(terms)}`]);
  return isNeeded
    ? select(t('new.clock'), 'clock', clocks, clock || 'live')
    : select(t('new.clock'), 'clock', [['', t('clock.none')], ...clocks], clock);
}

/** @param {Values} values */
export const ratedField = ({ rated }) => checkbox(t('new.rated'), { name: 'rated', checked: Boolean(rated) });

/**
 * What those fields say, as the API takes it.
 * @param {Values} values
 */
export function termsFrom({ variant, length, layout, cube, clock, rated }) {
  return {
    variant,
    layout,
    length: Number(length),
    use_cube: Boolean(cube),
    clock: CLOCKS[clock],
    rated: Boolean(rated),
  };
}

/**
 * @param {Variant} variant
 * @returns {Values}
 */
export function usualValues({ variant, default_use_cube: cube, default_layout: layout = '' }) {
  return { variant, layout, cube: cube ? 'on' : '', length: cube ? '5' : '1' };
}

/**
 * A form whose fields depend on each other, and so are drawn again when one of `reshapedBy` changes.
 * @param {object} parts
 * @param {string} parts.submit The button's label.
 * @param {(values: Values) => unknown} parts.action
 * @param {(values: Values) => Child[]} parts.fields
 * @param {Values} parts.values To begin with.
 * @param {string[]} parts.reshapedBy
 */
export function termsForm({ submit, action, fields, values, reshapedBy }) {
  const body = h('div', { class: 'stack' }, fields(values));
  const element = form(submit, action, body);
  element.classList.add('terms');
  element.addEventListener('change', ({ target }) => {
    const { name, value } = /** @type {HTMLInputElement} */ (target);
    if (!reshapedBy.includes(name)) return;
    fill(body, fields({ ...valuesOf(element), ...(name === 'variant' && usualValues(variantNamed(value))) }));
    const field = body.querySelector(`[name="${name}"]:checked`) ?? body.querySelector(`[name="${name}"]`);
    /** @type {HTMLElement} */ (field).focus();
  });
  return element;
}

// The games that the server offers.
/** @import {Variant} from '../types.js' */
import { get } from './api.js';
import { word } from './i18n.js';

/** @type {Variant[]} */
export const variants = [];

export async function loadVariants() {
  if (!variants.length) variants.splice(0, Infinity, ...(await get('/variants')).items);
}

/** @param {string | null | undefined} name */
export const variantNamed = (name) => variants.find(({ variant }) => variant === name) ?? variants[0];

/** @param {string} name */
export const variantTitle = (name) => word('variant', name) || variantNamed(name).title;

/** @returns {[string, string][]} */
export const variantChoices = () => variants.map(({ variant }) => [variant, variantTitle(variant)]);

/**
 * @param {Variant} variant
 * @param {string} [layout]
 */
export const setupOf = (variant, layout = variant.default_layout) =>
  variant.setups.find((setup) => setup.layout === layout) ?? variant.setups[0];

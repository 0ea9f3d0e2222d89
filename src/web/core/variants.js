// The games that the server offers.
/** @import {Variant} from '../types.js' */
import { briefly, get } from './api.js';
import { word } from './i18n.js';
import { copyOf, keepCopy } from './storage.js';

/** @type {Variant[]} */
export const variants = [];

async function fetchVariants() {
  variants.splice(0, Infinity, ...(await get('/variants')).items);
  keepCopy('variants', variants);
}

export async function loadVariants() {
  if (variants.length) return;
  const copy = copyOf('variants');
  await (copy ? briefly(fetchVariants()) : fetchVariants());
  if (!variants.length) variants.push(...copy);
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

// A short account of each game, beside its starting position.
/** @import {Visit} from '../types.js' */
import { BoardView } from '../board/board.js';
import { h } from '../core/dom.js';
import { language, word } from '../core/i18n.js';
import { saved } from '../core/storage.js';
import { variantNamed, variantTitle, variants } from '../core/variants.js';
import { OUTLINES, SECTIONS } from '../text/rules.js';

/** @param {string} variant */
export function rulesOf(variant) {
  const sections = (OUTLINES[variant] ?? []).map((name) => SECTIONS[language()][name]);
  return h(
    'div',
    { class: 'prose' },
    sections.flatMap(([heading, text]) => [h('h2', {}, heading), h('p', {}, text)]),
  );
}

/** @param {Visit} visit */
export function rulesPage({ id }) {
  const shown = variantNamed(id || saved.variant);
  const tabs = variants.map(({ variant, title }) =>
    h(
      'a',
      { href: `#/rules/${variant}`, 'aria-current': variant === shown.variant && 'page' },
      word('short', variant) || title,
    ),
  );
  return h(
    'div',
    { class: 'page' },
    h(
      'section',
      { class: 'card hero rules' },
      h('nav', { class: 'segments games' }, tabs),
      h('div', {}, h('h1', {}, variantTitle(shown.variant)), rulesOf(shown.variant)),
      h('div', { class: 'picture' }, new BoardView(shown, { pointLength: 200 }).element),
    ),
  );
}

// Practice on one's own mistakes, one exercise after another for as long as any is due.
/** @import {Api, Visit} from '../types.js' */
import { get } from '../core/api.js';
import { fill, h } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { me } from '../core/session.js';
import { cardPage, linkButton } from '../core/widgets.js';
import { Exercise } from './exercise.js';

const nothingDue = () => cardPage(t('practice'), h('p', {}, t('practice.none')), linkButton('#/stats', t('nav.stats')));

/** @param {Visit} visit */
export async function practicePage({ query, signal }) {
  if (!me()) return nothingDue();
  const page = h('div');
  const filters = { variant: query.get('variant') ?? '', phase: query.get('phase') ?? '' };
  /** @type {Set<string>} Those that could not be answered, and so stay at the head of the list. */
  const skipped = new Set();
  let shown = new AbortController();

  const showNext = async () => {
    /** @type {Api['CardList']} */
    const { items, due } = await get('/me/practice', { ...filters, limit: skipped.size + 1, include: 'tree' }, signal);
    const next = items.find(({ id }) => !skipped.has(id));
    shown.abort();
    shown = new AbortController();
    if (!next) return fill(page, nothingDue());
    const skip = () => {
      skipped.add(next.id);
      return showNext();
    };
    const exercise = new Exercise(
      next,
      { due: due - skipped.size, showNext, skip },
      AbortSignal.any([signal, shown.signal]),
    );
    fill(page, exercise.element);
    exercise.draw();
  };
  await showNext();
  return page;
}

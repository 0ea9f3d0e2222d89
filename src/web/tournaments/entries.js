// The tournaments that the player was last seen to be in, so that they can be told when they no longer are.
// The API has no notice of a removal, and a private tournament is simply hidden from whoever has left it.
/** @import {Tournament} from '../types.js' */
/** @typedef {Record<string, {name: string, isOut?: boolean}>} Entries */
import { Problem, get } from '../core/api.js';
import { h, refill } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { address } from '../core/navigation.js';
import { toast } from '../core/notices.js';
import { poll } from '../core/poll.js';
import { me } from '../core/session.js';
import { copyOf, keepCopy } from '../core/storage.js';
import { button } from '../core/widgets.js';
import { entrantOf, titleOf } from './words.js';

const CHECK_EVERY_MS = 120_000;
const PAGES_WITH_NOTES = ['', 'tournaments', 'tournament'];

const changes = new EventTarget();

/** @returns {Entries} */
function entries() {
  const copy = copyOf('entries');
  return me() && copy?.playerId === me()?.id ? copy.entries : {};
}

/**
 * @param {string} id
 * @param {Entries[string] | undefined} entry
 */
function setEntry(id, entry) {
  keepCopy('entries', { playerId: me()?.id, entries: { ...entries(), [id]: entry } });
  changes.dispatchEvent(new Event('change'));
}

/** @param {string} id */
export const forgetEntry = (id) => entries()[id] && setEntry(id, undefined);

/** @param {string} id Of a tournament that does not have the player, or is hidden from them. */
export function noteAbsence(id) {
  const { name, isOut } = entries()[id] ?? { isOut: true };
  if (isOut) return;
  setEntry(id, { name, isOut: true });
  if (!PAGES_WITH_NOTES.includes(address().page)) toast(t('tournament.out', { name }));
}

/** @param {Tournament} tournament */
export function noteEntry(tournament) {
  const { id, status, actions } = tournament;
  const entrant = entrantOf(tournament, me()?.id);
  if (actions.includes('withdraw')) setEntry(id, { name: titleOf(tournament) });
  else if (entrant ? entrant.left === 'removed' : status !== 'cancelled' && !actions.includes('join')) noteAbsence(id);
  else forgetEntry(id);
}

/** @param {string} id */
async function check(id) {
  try {
    noteEntry(await get(`/tournaments/${id}`));
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    if (error.code === 'not_found') noteAbsence(id);
  }
}

export function watchEntries() {
  const checkAll = async () => {
    for (const [id, { isOut }] of Object.entries(entries())) if (!isOut) await check(id);
  };
  checkAll();
  poll(checkAll, CHECK_EVERY_MS, new AbortController().signal);
}

/**
 * A note of each removal, which stays until it is closed.
 * @param {AbortSignal} signal
 * @param {string} [only] The id of the one tournament to tell of.
 */
export function removalNotes(signal, only) {
  const element = h('div', { class: 'stack removals' });
  const note = (/** @type {[string, Entries[string]]} */ [id, { name }]) =>
    h(
      'div',
      { class: 'sanction', 'data-id': id },
      h('p', {}, t('tournament.out', { name })),
      button(t('close'), () => forgetEntry(id)),
    );
  const draw = () =>
    refill(
      element,
      Object.entries(entries())
        .filter(([id, { isOut }]) => isOut && id === (only ?? id))
        .map(note),
    );
  changes.addEventListener('change', draw, { signal });
  draw();
  return element;
}

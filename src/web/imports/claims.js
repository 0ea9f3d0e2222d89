// After an import: taking the seats of a name that was not given beforehand, and giving them back.
/** @import {Match} from '../types.js' */
/** @import {Line} from './batches.js' */
/** @import {ImportJob} from './job.js' */
/** @typedef {{name: string, matchIds: string[]}} Claim */
import { SIDES } from '../board/geometry.js';
import { get, send, withinRateLimit } from '../core/api.js';
import { h } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { save, saved } from '../core/storage.js';
import { button, closeDialog, dialog, form } from '../core/widgets.js';

const MOST_SUGGESTED = 4;

/** @param {string} name */
const otherNames = (name) => (saved.importNames ?? []).filter((each) => each !== name);

/** @param {ImportJob} job */
const unclaimed = ({ lines }) => [
  ...new Map(lines.filter(({ claimed }) => claimed === false).map((line) => [line.match_id, line])).values(),
];

/**
 * @param {ImportJob} job
 * @param {string} id
 * @param {string} side
 */
async function seat({ lines }, id, side) {
  await withinRateLimit(() => send('PATCH', `/imports/${id}`, { body: { side } }));
  for (const line of lines) if (line.match_id === id) line.claimed = side !== 'none';
}

/**
 * @param {Line} line
 * @param {string} name
 */
async function sideOf(line, name) {
  if (line.outcome === 'imported') return SIDES.find((side) => line[side] === name);
  /** @type {Match} What a file duplicates may have its columns the other way round, or have been played here. */
  const earlier = await withinRateLimit(() => get(`/matches/${line.match_id}`));
  return SIDES.find((side) => earlier.imported_by_you && earlier[side].name === name);
}

/**
 * @param {ImportJob} job
 * @param {string} name
 * @param {Line[]} lines
 */
function askToClaim(job, name, lines) {
  const progress = h('progress', { max: lines.length, value: 0, hidden: true, 'aria-label': t('import.claim') });
  /** @type {Claim} */
  const claim = { name, matchIds: [] };
  const takeSeats = async () => {
    [job.claim, progress.hidden] = [claim, false];
    try {
      for (const [index, line] of lines.entries()) {
        const id = line.match_id ?? '';
        const side = !line.claimed && (await sideOf(line, name));
        if (side) {
          await seat(job, id, side);
          claim.matchIds.push(id);
        }
        progress.value = index + 1;
      }
      save({ importNames: [...otherNames(name), name] });
      question.close();
    } finally {
      job.dispatchEvent(new Event('change'));
    }
  };
  const help = h('p', {}, t('import.claimAll.help', { n: lines.length }));
  const question = dialog(
    t('import.claimAll', { name }),
    form(t('import.claimAll.yes'), takeSeats, help, progress),
    button(t('keep'), closeDialog),
  );
}

/**
 * @param {ImportJob} job
 * @param {Claim} claim
 */
async function undo(job, { name, matchIds }) {
  // Each goes only once it is given back, so that another try goes on from a failure.
  while (matchIds.length) {
    await seat(job, matchIds[0], 'none');
    matchIds.shift();
  }
  save({ importNames: otherNames(name) });
  job.dispatchEvent(new Event('change'));
}

/** @param {ImportJob} job */
function lastClaim(job) {
  const { claim } = job;
  if (!claim?.matchIds.length) return undefined;
  const news = h('p', {}, t('import.claimed', { name: claim.name, n: claim.matchIds.length }));
  return h(
    'div',
    { class: 'stack unclaimed' },
    news,
    button(t('undo'), () => undo(job, claim)),
  );
}

/**
 * The commonest names of the matches in which the player has no seat.
 * @param {ImportJob} job
 */
function suggestions(job) {
  const strangers = unclaimed(job);
  /** @type {Map<string, Line[]>} */
  const byName = new Map();
  for (const line of strangers) {
    for (const name of new Set([line.white, line.black])) {
      if (!name || job.names.includes(name)) continue;
      if (!byName.has(name)) byName.set(name, []);
      byName.get(name)?.push(line);
    }
  }
  const commonest = [...byName].sort(([, a], [, b]) => b.length - a.length).slice(0, MOST_SUGGESTED);
  const offers = commonest.map(([name, lines]) => button(h('bdi', {}, name), () => askToClaim(job, name, lines)));
  if (!offers.length) return undefined;
  const question = h('p', {}, t('import.unclaimed', { n: strangers.length }));
  return h('div', { class: 'stack unclaimed' }, question, h('div', { class: 'buttons small' }, offers));
}

/** @param {ImportJob} job One that is done. */
export const claims = (job) => [lastClaim(job), suggestions(job)];

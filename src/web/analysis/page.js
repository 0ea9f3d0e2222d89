// The page of a match's analysis: asks for it if there is none, shows how far it has got, and then the review.
/** @import {MatchRecord, Visit} from '../types.js' */
/** @import {Analysis, Report} from './types.js' */
import { Problem, get, post } from '../core/api.js';
import { fill, h } from '../core/dom.js';
import { percent, t } from '../core/i18n.js';
import { ensurePlayer, me } from '../core/session.js';
import { button, card } from '../core/widgets.js';
import { Review } from './review.js';

/** The server answers a waiting read at once when the analysis is done, and otherwise after this long. */
const WAIT_SECONDS = 1;

/** @param {Visit} visit */
export async function analysisPage({ id, query, signal }) {
  /** @type {MatchRecord} */
  const record = await get(`/matches/${id}/record.json`, {}, signal);
  const page = h('div');
  /** @type {(...content: Node[]) => void} */
  const say = (...content) => {
    const isOver = record.match.status === 'finished';
    const wayBack = h(
      'a',
      { class: 'button', href: `#/${isOver ? 'replay' : 'match'}/${id}` },
      t(isOver ? 'replay' : 'replay.live'),
    );
    fill(page, h('div', { class: 'narrow' }, card(t('analysis'), content, wayBack)));
  };
  const askAgain = async () => {
    await ensurePlayer();
    await follow(await ask(id, signal));
  };
  /** @param {Report | undefined} report */
  const show = (report) => {
    if (!report) return say(h('p', {}, t('analysis.none')), button(t('analysis.ask'), askAgain, { class: 'primary' }));
    // An older engine's analysis is shown while it is being renewed.
    if (report.decisions?.length)
      return fill(page, new Review(record, /** @type {Analysis} */ (report), Number(query.get('at')), signal).element);
    if (report.status === 'done') return say(h('p', {}, t('analysis.empty')));
    if (isPending(report)) return say(...progress(report));
    say(h('p', { class: 'refusal' }, t('analysis.failed')), button(t('retry'), askAgain));
  };
  /** @param {Report | undefined} report */
  const follow = async (report) => {
    try {
      for (show(report); report && isPending(report); show(report)) {
        report = await get(`/matches/${id}/analysis`, { wait: WAIT_SECONDS }, signal);
      }
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      say(h('p', { class: 'refusal' }, error.message), button(t('retry'), askAgain));
    }
  };
  if (record.match.status === 'finished') follow(await (me() ? ask(id, signal) : read(id, signal)));
  else say(h('p', {}, t(record.match.status === 'cancelled' ? 'analysis.cancelled' : 'analysis.early')));
  return page;
}

/** @param {Report} report */
const isPending = ({ status, decisions }) => !decisions && (status === 'queued' || status === 'running');

/** @param {Report} report */
function progress({ status, progress: done = 0 }) {
  const isRunning = status === 'running';
  return [
    h('progress', { value: isRunning && done, 'aria-label': t('analysis') }),
    h('p', { class: 'muted' }, isRunning ? t('analysis.running', { done: percent(done) }) : t('analysis.queued')),
  ];
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<Report | undefined>} Nothing, if nobody has asked for one.
 */
async function read(id, signal) {
  try {
    return await get(`/matches/${id}/analysis`, {}, signal);
  } catch (error) {
    if (error instanceof Problem && error.code === 'not_found') return undefined;
    throw error;
  }
}

/**
 * Asking for one that is done only reads it. Where asking is refused, one that was made earlier is still shown.
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<Report>}
 */
async function ask(id, signal) {
  try {
    return await post(`/matches/${id}/analysis`, undefined, { signal });
  } catch (error) {
    const earlier = error instanceof Problem && (await read(id, signal));
    if (earlier) return earlier;
    throw error;
  }
}

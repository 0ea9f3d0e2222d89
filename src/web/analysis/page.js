// The page of a match's analysis: asks for it if there is none, shows how far it has got, and then the review.
/** @import {Analysis, MatchRecord, Report, Visit} from '../types.js' */
import { Problem, get } from '../core/api.js';
import { fill, h } from '../core/dom.js';
import { percent, t } from '../core/i18n.js';
import { ensurePlayer, me } from '../core/session.js';
import { button, cardPage, linkButton } from '../core/widgets.js';
import { ask, isPending, read, waitFor } from './request.js';
import { Review } from './review.js';

/** @param {Visit} visit */
export async function analysisPage(visit) {
  const page = new AnalysisPage(await get(`/matches/${visit.id}/record.json`, {}, visit.signal), visit);
  await page.open();
  return page.element;
}

class AnalysisPage {
  element = h('div');
  #bar = h('progress', { 'aria-label': t('analysis') });
  #stage = h('p', { class: 'muted' });
  #record;
  #visit;

  /**
   * @param {MatchRecord} record
   * @param {Visit} visit
   */
  constructor(record, visit) {
    this.#record = record;
    this.#visit = visit;
  }

  async open() {
    const { status } = this.#record.match;
    if (status !== 'finished')
      return this.#say(h('p', {}, t(status === 'cancelled' ? 'analysis.cancelled' : 'analysis.early')));
    // Asking needs an account, and following a link should not make one.
    await this.#follow(me() ? ask : read);
  }

  async #askAgain() {
    await ensurePlayer();
    await this.#follow(ask);
  }

  /**
   * Shows a report, and goes on in the background while it is pending.
   * @param {(id: string, signal: AbortSignal) => Promise<Report | undefined>} request
   */
  async #follow(request) {
    try {
      const report = await request(this.#visit.id, this.#visit.signal);
      if (!report) return this.#offer();
      if (!isPending(report)) return this.#showEnd(report);
      this.#showProgress(report);
      this.#follow(waitFor);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.#showFailure(error.message);
    }
  }

  #offer() {
    this.#say(
      h('p', {}, t('analysis.none')),
      button(t('analysis.ask'), () => this.#askAgain(), { class: 'primary' }),
    );
  }

  /** @param {Report} report */
  #showProgress({ status, progress = 0 }) {
    const isRunning = status === 'running';
    if (isRunning) this.#bar.value = progress;
    this.#stage.textContent = isRunning ? t('analysis.running', { done: percent(progress) }) : t('analysis.queued');
    if (!this.element.contains(this.#bar)) this.#say(this.#bar, this.#stage);
  }

  /** @param {Report} report */
  #showEnd(report) {
    if (!report.decisions) return this.#showFailure(t('analysis.failed'));
    if (!report.decisions.length) return this.#say(h('p', {}, t('analysis.empty')));
    const review = new Review(this.#record, /** @type {Analysis} */ (report), this.#visit);
    fill(this.element, review.element);
  }

  /** @param {string} message */
  #showFailure(message) {
    this.#say(
      h('p', { class: 'refusal', role: 'alert' }, message),
      button(t('retry'), () => this.#askAgain()),
    );
  }

  /** @param {Node[]} content */
  #say(...content) {
    const { id, status } = this.#record.match;
    const [page, label] = status === 'finished' ? ['replay', t('replay')] : ['match', t('replay.live')];
    const wayBack = linkButton(`#/${page}/${id}`, label);
    fill(this.element, cardPage(t('analysis'), content, wayBack));
  }
}

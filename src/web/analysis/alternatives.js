// The choices that a decision had, as the engine sees them at once and after playing them out.
/** @import {Api, Evaluation} from '../types.js' */
/** @import {Scene} from './scene.js' */
import { Problem, get, post } from '../core/api.js';
import { fill, h } from '../core/dom.js';
import { percent, t } from '../core/i18n.js';
import { ensurePlayer } from '../core/session.js';
import { dialog, form, whileOpen } from '../core/widgets.js';
import { evaluationView } from './evaluation.js';
import { subjectOf } from './words.js';

const WAIT_SECONDS = 1;

/**
 * @param {Scene} scene
 * @param {AbortSignal} signal Of the page.
 */
export async function showAlternatives(scene, signal) {
  const { match, decision, question } = scene;
  const subject = { variant: match.variant, kind: decision.kind };
  await ensurePlayer();
  /** @type {Evaluation} */
  const evaluation = await post(`/variants/${match.variant}/evaluation`, question, { signal });
  const table = h('div', { class: 'stack' }, evaluationView(subject, evaluation));
  const [bar, note] = [
    h('progress', { hidden: true, 'aria-label': t('rollout') }),
    h('small', { role: 'status' }, t('rollout.help')),
  ];

  /** @param {Api['Rollout']} rollout */
  const showProgress = ({ status, progress = 0 }) => {
    [bar.hidden, bar.value] = [false, progress];
    fill(note, status === 'queued' ? t('analysis.queued') : t('rollout.running', { done: percent(progress) }));
  };
  const rollOut = async () => {
    const done = await rollout(scene, showProgress, whileOpen(opened)).finally(() => (bar.hidden = true));
    fill(table, evaluationView(subject, done));
    fill(note, t('rollout.done', { n: done.trials }));
    starter.remove();
  };
  const starter = form(t('rollout'), rollOut);
  const opened = dialog(`${t('analysis.alternatives')}: ${subjectOf(decision)}`, table, bar, note, starter);
  opened.classList.add('wide');
}

/**
 * It goes on at the server if the player leaves.
 * @param {Scene} scene
 * @param {(rollout: Api['Rollout']) => void} showProgress
 * @param {AbortSignal} signal
 */
async function rollout({ match, question }, showProgress, signal) {
  /** @type {Api['Rollout']} */
  let state = await post(`/variants/${match.variant}/rollouts`, question, { signal });
  do {
    showProgress(state);
    state = await get(`/rollouts/${state.id}`, { wait: WAIT_SECONDS }, signal);
  } while (state.status === 'queued' || state.status === 'running');
  if (state.status !== 'done') throw new Problem({ code: 'internal_error' });
  return state;
}

// Importing on the History page: its button, dropping files, and the card that shows how it goes.
// An import outlives the page, and its card is there again when the player returns.
/** @import {NamedFile} from './files.js' */
import { fill, h } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { toast } from '../core/notices.js';
import { me } from '../core/session.js';
import { save } from '../core/storage.js';
import { button, card } from '../core/widgets.js';
import { fileLists, totals } from './account.js';
import { claims } from './claims.js';
import { droppedFiles } from './files.js';
import { ImportJob } from './job.js';
import { askForFiles, askForNames } from './questions.js';

/** @type {ImportJob | undefined} */
let job;

export const isImporting = () => job?.status === 'running';

addEventListener('beforeunload', (event) => isImporting() && event.preventDefault());
addEventListener('sessionchange', () => {
  if (!job || job.importer === me()?.id) return;
  job.stop();
  job = undefined;
});

/**
 * @param {AbortSignal} signal
 * @param {() => unknown} ended Called when the history may have new matches.
 */
export function importPanel(signal, ended) {
  const veil = h('p', { class: 'drop-veil', hidden: true }, t('import.drop'));
  const report = h('div', { class: 'import' });
  /** @param {ImportJob} shown */
  const watch = (shown) => {
    const draw = () =>
      fill(report, shown.status === 'running' ? progressCard(shown, signal) : accountCard(shown, dismiss));
    shown.addEventListener('change', draw, { signal });
    shown.addEventListener('change', () => shown.status !== 'running' && ended(), { signal });
    draw();
  };
  const dismiss = () => {
    job = undefined;
    fill(report);
  };
  /** @param {NamedFile[]} files */
  const begin = (files) => {
    if (isImporting()) return toast(t('import.busy'));
    askForNames(files, (names) => {
      job = new ImportJob(files, names);
      if (names.length) save({ importNames: names });
      watch(job);
      scrollTo(0, 0);
      run(job);
    });
  };
  if (job) watch(job);
  onDrop(veil, signal, begin);
  return { button: button(t('import'), () => askForFiles(begin)), element: [report, veil] };
}

/** @param {ImportJob} started */
async function run(started) {
  await started.run();
  if (job === started && !document.querySelector('.import')) toast(t('import.ended'));
}

/**
 * @param {ImportJob} running
 * @param {AbortSignal} signal
 */
function progressCard(running, signal) {
  const [bar, count] = [h('progress', { 'aria-label': t('import.running') }), h('p', { class: 'muted' })];
  const draw = () => {
    // Until the first answer, the bar shows only that something is going on.
    if (running.reached) bar.value = running.progress;
    fill(count, running.reached ? t('import.reached', { n: running.reached }) : t('import.sending'));
  };
  running.addEventListener('progress', draw, { signal });
  draw();
  return card(
    t('import.running'),
    bar,
    count,
    button(t('import.stop'), () => running.stop()),
  );
}

/**
 * @param {ImportJob} ended
 * @param {() => void} dismiss
 */
function accountCard(ended, dismiss) {
  const { status, failure, lines } = ended;
  const isDone = status === 'done';
  const account = card(
    t(isDone ? 'import.done' : 'import.stopped'),
    failure && h('p', { class: 'refusal' }, failure),
    !isDone && h('p', {}, t('import.stopped.help')),
    totals(lines),
    isDone && claims(ended),
    fileLists(lines),
    h(
      'div',
      { class: 'buttons' },
      button(t('close'), dismiss),
      !isDone && button(t('import.resume'), () => run(ended), { class: 'primary' }),
    ),
  );
  account.role = 'status';
  return account;
}

/**
 * @param {HTMLElement} veil Shown while files are held over the page.
 * @param {AbortSignal} signal
 * @param {(files: NamedFile[]) => void} dropped
 */
function onDrop(veil, signal, dropped) {
  /** @type {(type: 'dragenter' | 'dragover' | 'dragleave' | 'drop', act: (data: DataTransfer) => unknown) => void} */
  const on = (type, act) => {
    const listener = (/** @type {DragEvent} */ event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      // Left to itself, the browser would open the file in place of the board.
      event.preventDefault();
      act(event.dataTransfer);
    };
    addEventListener(type, listener, { signal });
  };
  // Every element that the pointer crosses is entered before the last one is left.
  let entered = 0;
  const count = (/** @type {number} */ now) => {
    entered = Math.max(now, 0);
    veil.hidden = !entered;
  };
  on('dragenter', () => count(entered + 1));
  on('dragleave', () => count(entered - 1));
  on('dragover', (data) => (data.dropEffect = 'copy'));
  on('drop', async (data) => {
    count(0);
    dropped(await droppedFiles(data));
  });
}

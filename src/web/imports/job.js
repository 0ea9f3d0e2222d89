// Imports files batch by batch, and keeps what became of each. Each batch has the same key in every run, so going on
// after a stop or a lost reply adds nothing twice, and still tells what was imported from what was there before.
/** @import {Batch, Line} from './batches.js' */
/** @import {NamedFile} from './files.js' */
import { Problem, randomHex, send, withinRateLimit } from '../core/api.js';
import { t } from '../core/i18n.js';
import { explain } from '../core/refusals.js';
import { me } from '../core/session.js';
import { batchesOf } from './batches.js';
import { linesOf } from './lines.js';

/** The server allows this long for a batch to be sent. */
const UPLOAD_MS = 10 * 60_000;
/** Enough to outlast a restart. A server with nowhere to keep a batch would refuse it for ever. */
const UPLOAD_TRIES = 10;
/** The refusals of a zip itself, after which other batches may still succeed. */
const FAULTS_OF_A_ZIP = ['too_large', 'unreadable_match_file'];

/** It sends `progress` for each file, and `change` when it starts or ends. */
export class ImportJob extends EventTarget {
  /** @type {'running' | 'done' | 'stopped'} */
  status = 'running';
  /** Why it stopped, unless the player stopped it. */
  failure = '';
  /** From 0 to 1. */
  progress = 0;
  /** @type {import('./claims.js').Claim | undefined} The last, which can still be undone. */
  claim;
  /**
   * In the order of the files, which is the same in every run.
   * @type {Line[]}
   */
  lines = [];
  /** How many files this run has been through. */
  reached = 0;
  #run = new AbortController();
  importer = me()?.id;
  #key = randomHex();
  #files;

  /**
   * @param {NamedFile[]} files
   * @param {string[]} names The player's, in the files.
   */
  constructor(files, names) {
    super();
    this.#files = files;
    this.names = names;
  }

  async run() {
    Object.assign(this, { status: 'running', failure: '', progress: 0, reached: 0 });
    this.#run = new AbortController();
    this.dispatchEvent(new Event('change'));
    try {
      await this.#sendAll();
      this.status = 'done';
    } catch (error) {
      this.status = 'stopped';
      if (!this.#run.signal.aborted) this.failure = error instanceof Problem ? error.message : t('import.broken');
    }
    this.dispatchEvent(new Event('change'));
  }

  stop() {
    this.#run.abort();
  }

  async #sendAll() {
    const total = this.#files.reduce((sum, { blob }) => sum + (blob?.size ?? 0), 0) || 1;
    let sent = 0;
    for await (const batch of batchesOf(this.#files)) {
      let answered = 0;
      for await (const line of this.#outcomesOf(batch)) {
        this.#run.signal.throwIfAborted();
        this.progress = (sent + (batch.size * ++answered) / (line.files ?? 1)) / total;
        this.lines[this.reached++] = line;
        this.dispatchEvent(new Event('progress'));
      }
      sent += batch.size;
    }
  }

  /**
   * @param {Batch} batch
   * @returns {AsyncGenerator<Line>}
   */
  async *#outcomesOf(batch) {
    if ('line' in batch) return yield batch.line;
    let index = 0;
    try {
      for await (const text of linesOf(await this.#upload(batch.body))) {
        /** @type {Line} */
        const line = JSON.parse(text);
        const detail = line.detail && explain({ code: 'unreadable_match_file', detail: line.detail });
        const file = 'archive' in batch ? `${batch.archive}/${line.file}` : batch.names[index++];
        yield { ...line, detail, file };
      }
    } catch (error) {
      const isFaultOfZip = error instanceof Problem && FAULTS_OF_A_ZIP.includes(error.code ?? '');
      if (!isFaultOfZip || !('archive' in batch)) throw error;
      yield { file: batch.archive, outcome: 'refused', detail: error.message };
    }
  }

  /** @param {Blob | FormData} body */
  async #upload(body) {
    const path = `/imports/batch?${new URLSearchParams(this.names.map((name) => ['as', name]))}`;
    const key = `${this.#key}-${this.reached}`;
    const options = { body, key, signal: this.#run.signal, patienceMs: UPLOAD_MS, tries: UPLOAD_TRIES };
    const response = await withinRateLimit(() => send('POST', path, options));
    return /** @type {NonNullable<Response['body']>} */ (response.body);
  }
}

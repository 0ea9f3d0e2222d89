// Sorts files into batches that the API takes. A zip goes as it is. Loose files, and the records of an export, go a few
// hundred to a form, so that a folder or an export of any size stays within the server's limits.
/** @import {Api} from '../types.js' */
/** @import {NamedFile} from './files.js' */
import { t } from '../core/i18n.js';
import { linesOf } from './lines.js';

/**
 * What became of one file.
 * @typedef {Omit<Api['BatchLine'], 'files'> & {files?: number}} Line
 *
 * Either something to send, or a file whose outcome is known without sending it. `size` is its share of what was chosen.
 * @typedef {{size: number} & ({body: Blob, archive: string} | {body: FormData, names: string[]} | {line: Line})} Batch
 *
 * @typedef {{name: string, bytes: Uint8Array<ArrayBuffer>}} Loose
 */

const MEGABYTE = 2 ** 20;
const LARGEST_ZIP = 256 * MEGABYTE;
const LARGEST_FILE = 16 * MEGABYTE;
const FULL_PACK = { bytes: 4 * MEGABYTE, files: 500 };
/** The letters `PK`, and then a byte that no text has. */
const ZIP_MARK = /^PK[^\s -~]/;

/**
 * @param {NamedFile[]} files
 * @returns {AsyncGenerator<Batch>}
 */
export async function* batchesOf(files) {
  /** @type {Loose[]} */
  let pack = [];
  let size = 0;
  for (const file of files) {
    for await (const part of partsOf(file)) {
      if (!('bytes' in part)) {
        yield part;
        continue;
      }
      pack.push(part);
      size += part.bytes.length;
      if (size < FULL_PACK.bytes && pack.length < FULL_PACK.files) continue;
      yield formOf(pack, size);
      [pack, size] = [[], 0];
    }
  }
  if (pack.length) yield formOf(pack, size);
}

/**
 * A form would garble some characters of a name, so the names stay here. The reply keeps the files' order.
 * @param {Loose[]} pack
 * @param {number} size
 * @returns {Batch}
 */
function formOf(pack, size) {
  const body = new FormData();
  for (const { bytes } of pack) body.append('files', new Blob([bytes]));
  return { body, names: pack.map(({ name }) => name), size };
}

/**
 * @param {NamedFile} file
 * @returns {AsyncGenerator<Batch | Loose>}
 */
async function* partsOf({ name, blob }) {
  /** @type {(cause: 'unreadable' | 'largeZip' | 'largeFile') => Batch} */
  const refused = (cause) => ({
    size: blob?.size ?? 0,
    line: { file: name, outcome: 'refused', detail: t(`import.${cause}`) },
  });
  if (!blob) return yield refused('unreadable');
  try {
    const start = await blob.slice(0, 16).text();
    if (ZIP_MARK.test(start) && blob.size > LARGEST_ZIP) yield refused('largeZip');
    else if (ZIP_MARK.test(start)) yield { body: await copyOf(blob), size: blob.size, archive: name };
    else if (await isExport(blob, start)) yield* recordsOf(name, blob);
    else if (blob.size > LARGEST_FILE) yield refused('largeFile');
    else yield { name, bytes: new Uint8Array(await blob.arrayBuffer()) };
  } catch {
    yield refused('unreadable');
  }
}

/**
 * Sending a file that has changed on the disk would fail as a lost connection does, and so stop the whole import.
 * @param {Blob} file
 */
const copyOf = async (file) => new Blob([await file.arrayBuffer()]);

/**
 * An export is records as the server writes them, each with a line end. A lone record has none.
 * @param {Blob} blob
 * @param {string} start
 */
async function isExport(blob, start) {
  return start.startsWith('{"format":') && (await blob.slice(0, LARGEST_FILE).text()).includes('\n');
}

/**
 * @param {string} exportName
 * @param {Blob} blob
 * @returns {AsyncGenerator<Loose>}
 */
async function* recordsOf(exportName, blob) {
  let line = 0;
  for await (const record of linesOf(blob.stream())) {
    const name = t('import.record', { file: exportName, line: ++line });
    if (!record.trim()) continue;
    yield { name, bytes: new TextEncoder().encode(record) };
  }
}

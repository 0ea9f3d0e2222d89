// Sorts files into batches that the API takes. A zip goes as it is. Loose files, and the records of an export, are
// packed into small zips, so that a folder or an export of any size stays within the server's limits.
/** @import {NamedFile} from './files.js' */
import { t } from '../core/i18n.js';
import { me } from '../core/session.js';
import { linesOf } from './lines.js';
import { zip } from './zip.js';

/**
 * What became of one file, as the API tells it.
 * @typedef {{file: string, outcome: string, files?: number, match_id?: string, warnings?: number, detail?: string,
 *   white?: string, black?: string, claimed?: boolean}} Line
 *
 * Either a zip to send, or a file whose outcome is known without sending it. `size` is its share of what was chosen.
 * @typedef {{size: number} & ({body: Blob, archive?: string} | {line: Line})} Batch
 *
 * @typedef {{name: string, bytes: Uint8Array<ArrayBuffer>}} Loose
 */

const MEGABYTE = 2 ** 20;
const LARGEST_ZIP = 64 * MEGABYTE;
const LARGEST_FILE = 8 * MEGABYTE;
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
      yield { body: zip(pack), size };
      [pack, size] = [[], 0];
    }
  }
  if (pack.length) yield { body: zip(pack), size };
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
 * Sending a file that has changed on the disk would fail as a lost connection does, and so be tried for ever.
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
 * @returns {AsyncGenerator<Batch | Loose>}
 */
async function* recordsOf(exportName, blob) {
  let line = 0;
  for await (const record of linesOf(blob.stream())) {
    const name = t('import.record', { file: exportName, line: ++line });
    if (!record.trim()) continue;
    const [bytes, match_id] = [new TextEncoder().encode(record), ownMatchIn(record)];
    yield match_id ? { size: bytes.length, line: { file: name, outcome: 'duplicate', match_id } } : { name, bytes };
  }
}

/**
 * The id of a match that the player played here. It is in their history for good, but the server would import a copy.
 * @param {string} record
 * @returns {string | undefined}
 */
function ownMatchIn(record) {
  try {
    const { id, source, white, black, invited } = JSON.parse(record).match;
    const players = [white.player_id, black.player_id, invited?.id];
    return source === 'played' && players.includes(me()?.id) ? id : undefined;
  } catch {
    // The server will say what is wrong with it.
    return undefined;
  }
}

// The files that the player drops or chooses, with those inside any folders.

/** @typedef {{name: string, blob?: Blob}} NamedFile It has no `blob` if the browser may not read it. */

/** Hidden files, and what Windows and macOS leave in folders. */
const LITTER = /(^|\/)(\.|__MACOSX\/|Thumbs\.db$|desktop\.ini$)/;

/** @param {NamedFile[]} files */
const tidied = (files) =>
  files.filter(({ name }) => !LITTER.test(name)).sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));

/** @param {File} file */
const named = (file) => ({ name: file.webkitRelativePath || file.name, blob: file });

/** @param {FileList} files */
export const chosenFiles = (files) => tidied(Array.from(files, named));

/**
 * It must be called during the drop, after which the browser empties the list.
 * @param {DataTransfer} dropped
 */
export async function droppedFiles({ items }) {
  const found = Array.from(items, (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return filesUnder(entry);
    return file ? [named(file)] : [];
  });
  return tidied((await Promise.all(found)).flat());
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<NamedFile[]>}
 */
async function filesUnder(entry) {
  const name = entry.fullPath.slice(1);
  if (LITTER.test(name)) return [];
  try {
    if (entry.isDirectory) {
      const children = await childrenOf(/** @type {FileSystemDirectoryEntry} */ (entry));
      return (await Promise.all(children.map(filesUnder))).flat();
    }
    const blob = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    return [{ name, blob }];
  } catch {
    return [{ name }];
  }
}

/**
 * A browser gives a folder's entries a hundred at a time.
 * @param {FileSystemDirectoryEntry} folder
 */
async function childrenOf(folder) {
  const reader = folder.createReader();
  /** @type {FileSystemEntry[]} */
  const children = [];
  for (;;) {
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!some.length) return children;
    children.push(...some);
  }
}

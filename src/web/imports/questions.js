// What is asked before an import: which files, and which name in them is the player's.
/** @import {NamedFile} from './files.js' */
import { h } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { toast } from '../core/notices.js';
import { ensurePlayer, me } from '../core/session.js';
import { saved } from '../core/storage.js';
import { button, closeDialog, dialog, form, textArea } from '../core/widgets.js';
import { chosenFiles } from './files.js';

/** As many as the API takes. */
const MOST_NAMES = 20;

/** @param {(files: NamedFile[]) => void} chosen */
export function askForFiles(chosen) {
  /** @type {(label: string, isFolder: boolean) => Node[]} */
  const picker = (label, isFolder) => {
    const onchange = () => field.files && chosen(chosenFiles(field.files));
    const field = h('input', { type: 'file', hidden: true, multiple: true, webkitdirectory: isFolder, onchange });
    return [button(label, () => field.click(), { class: !isFolder && 'primary' }), field];
  };
  dialog(
    t('import'),
    h('p', {}, t('import.help')),
    picker(t('import.files'), false),
    picker(t('import.folder'), true),
    h('p', { class: 'muted with-mouse' }, t('import.drop.help')),
  );
}

/**
 * @param {NamedFile[]} files
 * @param {(names: string[]) => void} answered
 */
export function askForNames(files, answered) {
  if (!files.length) return toast(t('import.nothing'));
  const usual = saved.importNames ?? [me()?.name ?? ''];
  const proceed = async (/** @type {Record<string, string>} */ { names }) => {
    const lines = names.split('\n').map((name) => name.trim());
    await ensurePlayer();
    closeDialog();
    answered([...new Set(lines)].filter(Boolean).slice(0, MOST_NAMES));
  };
  const field = textArea(
    t('import.names'),
    { name: 'names', rows: 2, autocapitalize: 'off', spellcheck: 'false' },
    usual.join('\n'),
  );
  dialog(
    t('import.who'),
    h('p', { class: 'file-name' }, files.length > 1 ? t('import.count', { n: files.length }) : files[0].name),
    form(t('import.start'), proceed, field, h('p', { class: 'muted' }, t('import.names.help'))),
  );
}

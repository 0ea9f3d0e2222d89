// Buttons, form fields and dialogs.
/** @import {Attributes, Child} from './dom.js' */
/** @typedef {[value: string, label: string][]} Choices */
import { Problem } from './api.js';
import { h, part } from './dom.js';
import { t } from './i18n.js';
import './taps.js';

/**
 * A button that ignores presses while its action runs.
 * @param {Child} label
 * @param {() => unknown} action
 * @param {Attributes} [attributes]
 */
export function button(label, action, attributes) {
  const element = h('button', { type: 'button', ...attributes }, label);
  element.addEventListener('click', () => whileBusy(element, action));
  return element;
}

/**
 * @param {Element} element
 * @param {() => unknown} action
 */
async function whileBusy(element, action) {
  if (element.hasAttribute('aria-busy')) return;
  element.setAttribute('aria-busy', 'true');
  try {
    await action();
  } finally {
    element.removeAttribute('aria-busy');
  }
}

/** @param {HTMLFormElement} element */
export const valuesOf = (element) => /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(element)));

/** @type {(before: Record<string, string>, values: Record<string, string>) => Record<string, string>} */
export const changesTo = (before, values) =>
  Object.fromEntries(Object.entries(values).filter(([name, value]) => value !== before[name]));

/**
 * A form that shows the server's refusal above its button.
 * @param {string} submit The button's label.
 * @param {(values: Record<string, string>) => unknown} action
 * @param {(Child | Child[])[]} fields
 */
export function form(submit, action, ...fields) {
  const refusal = h('p', { class: 'refusal', role: 'alert' });
  const element = h('form', { class: 'stack' }, ...fields, refusal, h('button', { class: 'primary' }, submit));
  element.addEventListener('submit', async (event) => {
    event.preventDefault();
    refusal.textContent = '';
    try {
      await whileBusy(element, () => action(valuesOf(element)));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      refusal.textContent = error.message;
    }
  });
  return element;
}

/**
 * @param {string} label
 * @param {Attributes} attributes
 */
export const input = (label, attributes) =>
  h('label', { class: 'field' }, h('span', {}, label), h('input', { autocapitalize: 'off', ...attributes }));

/**
 * @param {string} label
 * @param {Attributes} attributes
 * @param {string} [text]
 */
export const textArea = (label, attributes, text) =>
  h('label', { class: 'field' }, h('span', {}, label), h('textarea', attributes, text));

/**
 * @param {string} label
 * @param {Attributes} attributes
 */
export const checkbox = (label, attributes) =>
  h('label', { class: 'check' }, h('input', { type: 'checkbox', ...attributes }), label);

/**
 * @param {string} label
 * @param {string} name
 * @param {Choices} choices
 * @param {string | null} [chosen]
 */
export function select(label, name, choices, chosen) {
  const options = choices.map(([value, text]) => h('option', { value, selected: value === chosen }, text));
  return h('label', { class: 'field' }, h('span', {}, label), h('select', { name }, options));
}

/**
 * Radio buttons in a row. The first is chosen unless `chosen` is among them.
 * @param {string} label
 * @param {string} name
 * @param {Choices} choices
 * @param {string} [chosen]
 * @param {(value: string) => unknown} [onPick] For a choice that takes effect at once, outside a form.
 */
export function segments(label, name, choices, chosen, onPick) {
  const picked = choices.find(([value]) => value === chosen) ?? choices[0];
  const radio = (/** @type {string} */ value) =>
    h('input', { type: 'radio', name, value, checked: value === picked[0], onchange: () => onPick?.(value) });
  const options = choices.map(([value, text]) => h('label', {}, radio(value), text));
  return h('fieldset', {}, h('legend', {}, label), h('div', { class: 'segments' }, options));
}

/** @type {(href: string, label: string) => HTMLAnchorElement} */
export const linkButton = (href, label) => h('a', { class: 'button', href }, label);

/**
 * @param {string} title
 * @param {(Child | Child[])[]} content
 */
export const card = (title, ...content) => h('section', { class: 'card stack' }, h('h2', {}, title), ...content);

/**
 * A page that is one card.
 * @type {typeof card}
 */
export const cardPage = (title, ...content) =>
  h('div', { class: 'narrow' }, h('section', { class: 'card stack sole' }, h('h1', {}, title), ...content));

/**
 * Opens a modal dialog, in place of any other. Escape and leaving the page close it, and so does its backdrop unless
 * something has been typed.
 * @param {string} title
 * @param {(Child | Child[])[]} content
 */
export function dialog(title, ...content) {
  closeDialog();
  const close = button('×', closeDialog, { class: 'quiet close', 'aria-label': t('close') });
  const element = h('dialog', { 'aria-label': title }, card(title, ...content, close));
  const notices = part('#notices');
  element.addEventListener('close', () => {
    if (element.contains(notices)) document.body.append(notices);
    element.remove();
  });
  element.addEventListener('click', (event) => event.target === element && !holdsTyping(element) && element.close());
  document.body.append(element);
  element.showModal();
  // Everything outside a modal dialog is dimmed, and hidden from a screen reader.
  element.append(notices);
  return element;
}

/** @param {HTMLDialogElement} element */
function holdsTyping(element) {
  const fields = [...element.querySelectorAll('input'), ...element.querySelectorAll('textarea')];
  return fields.some(
    ({ type, value, defaultValue }) => !['checkbox', 'radio'].includes(type) && value !== defaultValue,
  );
}

/**
 * A signal that fires when a dialog is closed.
 * @param {HTMLDialogElement} opened
 */
export function whileOpen(opened) {
  const closing = new AbortController();
  opened.addEventListener('close', () => closing.abort());
  return closing.signal;
}

/** @returns {HTMLDialogElement | null} */
export const openedDialog = () => document.querySelector('dialog[open]');

export function closeDialog() {
  openedDialog()?.close();
}

/**
 * Asks before doing something that cannot be undone.
 * @param {string} label
 * @param {string} warning
 * @param {() => unknown} action
 */
export function askFirst(label, warning, action) {
  const proceed = async () => {
    await action();
    question.close();
  };
  const answers = [button(t('keep'), closeDialog), button(label, proceed, { class: 'danger' })];
  const question = dialog(label, h('p', {}, warning), h('div', { class: 'buttons' }, answers));
  return question;
}

/** @type {(...question: Parameters<typeof askFirst>) => HTMLButtonElement} */
export const dangerButton = (label, warning, action) =>
  button(label, () => askFirst(label, warning, action), { class: 'danger' });

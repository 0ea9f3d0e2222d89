// Entering what was thrown at a real board, by tapping or by typing two digits.
/** @import {LiveMatch} from './live.js' */
import { h } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { button, dialog, form, valuesOf } from '../core/widgets.js';
import { closeWithTurn } from './dialogs.js';

const FACES = ['1', '2', '3', '4', '5', '6'];

/** @param {string} key */
export const isFace = (key) => FACES.includes(key);

/** @param {LiveMatch} live */
export const takesThrow = ({ match, busy }) =>
  match.dice_source === 'manual' && match.actions.includes('roll') && !busy;

/**
 * No face is chosen at first, so that a stray press can record nothing.
 * @param {string} label
 * @param {string} name
 */
function die(label, name) {
  const faces = FACES.map((value) => h('label', {}, h('input', { type: 'radio', name, value }), value));
  return h('fieldset', {}, h('legend', {}, label), h('div', { class: 'segments faces' }, faces));
}

/**
 * @param {LiveMatch} live
 * @param {string} [typed] A first die that has been typed already.
 */
export function askForDice(live, typed) {
  const { game } = live.match;
  const isOpening = game?.phase === 'opening';
  const use = (/** @type {Record<string, string>} */ { first, second }) => {
    opened.close();
    live.hold([Number(first), Number(second)]);
  };
  const withdraw = () => {
    opened.close();
    live.withdrawThrow();
  };
  const picker = form(
    t('manual.use'),
    use,
    die(t(isOpening ? 'manual.white' : 'manual.first'), 'first'),
    die(t(isOpening ? 'manual.black' : 'manual.second'), 'second'),
  );
  const submit = /** @type {HTMLButtonElement} */ (picker.querySelector('.primary'));
  const allowIfWhole = () => (submit.disabled = Object.keys(valuesOf(picker)).length < 2);

  /** A third digit starts the throw again. */
  const type = (/** @type {string} */ face) => {
    if (!submit.disabled) picker.reset();
    const name = valuesOf(picker).first ? 'second' : 'first';
    const radio = /** @type {HTMLInputElement} */ (picker.querySelector(`[name="${name}"][value="${face}"]`));
    radio.checked = true;
    radio.focus();
    allowIfWhole();
  };

  const title = t(isOpening ? 'manual.opening' : `manual.of.${game?.turn ?? 'white'}`);
  const opened = dialog(title, picker, live.thrown && button(t('manual.withdraw'), withdraw));
  opened.addEventListener('change', allowIfWhole);
  opened.addEventListener('keydown', ({ key }) => {
    if (isFace(key)) type(key);
    if (key === 'Backspace') picker.reset();
    allowIfWhole();
  });
  closeWithTurn(live, opened);
  allowIfWhole();
  if (typed) type(typed);
}

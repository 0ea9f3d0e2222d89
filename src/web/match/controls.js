// What the player is told and offered at each moment of a match. The buttons follow the Match's `actions`.
/** @import {Attributes, Child} from '../core/dom.js' */
/** @import {Game, Side} from '../types.js' */
/** @import {LiveMatch} from './live.js' */
import { other } from '../board/geometry.js';
import { h } from '../core/dom.js';
import { t, word } from '../core/i18n.js';
import { button, checkbox } from '../core/widgets.js';
import { ending } from './ending.js';
import { hintButton } from './hints.js';
import { invitation } from './invitation.js';
import { nextMatchButton } from './next-match.js';
import { showsCube } from './position.js';
import { askForDice } from './real-dice.js';
import { levelName, nameOf, ownSide, passReason, turnOf } from './words.js';

/** @typedef {{status: string, detail?: Child, extra?: Child, buttons: Child[]}} Controls */

const MAIN = { class: 'primary', 'data-key': 'Enter' };

/**
 * Buttons that look the same are kept from one drawing to the next, so each reads `live` when it is pressed.
 * @param {LiveMatch} live
 * @returns {Controls}
 */
export function controlsFor(live) {
  const { match } = live;
  if (match.status === 'open') return invitation(live);
  if (match.status !== 'playing' || !match.game || !match.waiting_for) return ending(live);
  const { game, waiting_for: awaited } = match;
  if (live.busy || match.you !== awaited) return waiting(live, awaited);
  if (game.phase === 'double') return answeringDouble(live, game, awaited);
  if (game.phase === 'resignation') return answeringResignation(live, game, awaited);
  const status = turnOf(match, awaited);
  if (live.draft) return { status, ...moving(live, live.draft) };
  if (live.thrown) return checkingOpening(live, live.thrown.dice);
  const roll = () => (match.dice_source === 'manual' ? askForDice(live) : live.play({ name: 'roll' }));
  const double = decision(live, 'double', t('double'));
  return {
    status: game.phase === 'opening' ? t('manual.opening') : status,
    detail: word('tip', match.variant),
    buttons: [double && hintButton(live), double, button(rollLabel(live), roll, MAIN)],
  };
}

/** @param {LiveMatch} live */
const rollLabel = ({ match }) => t(match.dice_source === 'manual' ? 'manual.enter' : 'roll');

/**
 * A button for a command that cannot be taken back. It takes no press until there has been time to read it.
 * @param {LiveMatch} live
 * @param {string} name
 * @param {string} label
 * @param {Attributes} [attributes]
 */
const decision = (live, name, label, attributes) =>
  live.match.actions.includes(name) &&
  button(label, () => live.play({ name }), { ...attributes, disabled: live.isFresh });

/**
 * @param {LiveMatch} live
 * @param {Side} awaited
 * @returns {Controls}
 */
function waiting(live, awaited) {
  const { match } = live;
  const idle = (/** @type {string} */ label) => h('button', { class: 'primary', disabled: true }, label);
  if (live.sending === 'slow') {
    return { status: t('status.sending'), detail: t('status.sending.help'), buttons: [idle(t('status.sending'))] };
  }
  return {
    status: turnOf(match, live.acting?.side ?? awaited),
    detail: live.inviteCode && !match.you ? t('invite.taken') : word('tip', match.variant),
    buttons: [match.you && ((!live.busy && nextMatchButton(live)) || idle(rollLabel(live)))],
  };
}

/**
 * @param {LiveMatch} live
 * @param {Game} game
 * @param {Side} side
 * @returns {Controls}
 */
function answeringDouble(live, { cube_value }, side) {
  return {
    status: t('event.doubled', { name: nameOf(live.match, other(side)), value: 2 * cube_value }),
    detail: t('status.double', { n: cube_value }),
    buttons: [
      hintButton(live),
      decision(live, 'drop', t('drop')),
      decision(live, 'take', t('take'), { class: 'primary' }),
    ],
  };
}

/**
 * @param {LiveMatch} live
 * @param {Game} game
 * @param {Side} side
 * @returns {Controls}
 */
function answeringResignation(live, { resignation_level: level = 1, cube_value }, side) {
  const { match } = live;
  return {
    status: t('status.resigns', { name: nameOf(match, other(side)) }),
    detail: t('status.resignation', { n: level * cube_value, level: levelName(match, level) }),
    buttons: [
      decision(live, 'decline-resignation', t('decline')),
      decision(live, 'accept-resignation', t('accept'), { class: 'primary' }),
    ],
  };
}

/**
 * @param {LiveMatch} live
 * @param {number[]} dice
 * @returns {Controls}
 */
function checkingOpening(live, [white, black]) {
  return {
    status: t('status.opening', { white, black }),
    detail: t('status.opening.help'),
    buttons: [correctionButton(live), button(t('confirm'), () => sendTurn(live), MAIN)],
  };
}

/** @param {LiveMatch} live */
const correctionButton = (live) => button(t('manual.correct'), () => askForDice(live));

/**
 * @param {LiveMatch} live
 * @param {import('./draft.js').Draft} draft
 */
function moving(live, draft) {
  const confirmation = button(t('confirm'), () => sendTurn(live), { ...MAIN, disabled: !draft.isComplete });
  const correction = live.thrown && correctionButton(live);
  if (live.thrown?.reason) return { detail: passReason(live.thrown), buttons: [correction, confirmation] };
  const undo = () => live.edit((current) => current.undo());
  const advice = t(draft.isComplete ? 'status.confirm' : draft.chosen === undefined ? 'status.choose' : 'status.place');
  return {
    detail: (draft.isComplete && rollNextChoice(live, draft)) || advice,
    buttons: [
      correction,
      hintButton(live),
      button(t('undo'), undo, { disabled: !draft.steps.length, 'data-key': 'KeyU', 'data-repeat': true }),
      confirmation,
    ],
  };
}

/**
 * Offered only while the cube is within the player's reach. Otherwise automatic rolls do the same at no cost.
 * @param {LiveMatch} live
 * @param {import('./draft.js').Draft} draft
 */
function rollNextChoice(live, { side, rollsNext }) {
  const { match } = live;
  const holdsUpRoll = showsCube(match) && match.game?.cube_owner !== other(side);
  if (!holdsUpRoll || !ownSide(match) || match.dice_source !== 'server') return undefined;
  /** @type {(event: {target: HTMLInputElement}) => void} */
  const onchange = ({ target }) => live.edit((draft) => void (draft.rollsNext = target.checked));
  return checkbox(t('rollNext'), { checked: rollsNext, onchange });
}

/**
 * Sends what is on the board: real dice first, and then their play.
 * @param {LiveMatch} live
 */
function sendTurn(live) {
  const { thrown, draft } = live;
  const roll = thrown ? [{ name: 'roll', body: { dice: thrown.dice } }] : [];
  const move = draft?.steps.length ? [{ name: 'move', body: { steps: draft.steps, roll_next: draft.rollsNext } }] : [];
  return live.play(...roll, ...move);
}

// What the player is told and offered at each moment of a match. The buttons follow the Match's `actions`.
/** @import {Attributes, Child} from '../core/dom.js' */
/** @import {Game, Side} from '../types.js' */
/** @import {LiveMatch} from './live.js' */
import { countOn } from '../board/checkers.js';
import { OFF, other } from '../board/geometry.js';
import { h } from '../core/dom.js';
import { t, word } from '../core/i18n.js';
import { variantNamed } from '../core/variants.js';
import { button, checkbox } from '../core/widgets.js';
import { ending } from './ending.js';
import { hintButton } from './hints.js';
import { invitation } from './invitation.js';
import { nextMatchButton } from './next-match.js';
import { showsCube } from './position.js';
import { askForDice } from './real-dice.js';
import { MAIN, shortcut } from './shortcuts.js';
import { levelName, nameOf, ownSide, passReason, rollsAgain, turnOf } from './words.js';

/** @typedef {{status: string, detail?: Child, extra?: Child, buttons: Child[]}} Controls */

const YES = { class: 'primary', ...shortcut('Y') };
const NO = shortcut('N');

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
  if (live.busy || match.you !== awaited) return waiting(live, game, awaited);
  if (game.phase === 'double') return answeringDouble(live, game, awaited);
  if (game.phase === 'resignation') return answeringResignation(live, game, awaited);
  const status = turnOf(match, awaited);
  if (live.draft) return { status, ...moving(live, live.draft) };
  if (live.thrown?.isPending) {
    return { status, detail: t('status.lookingUp'), buttons: [correctionButton(live), idle(t('confirm'))] };
  }
  if (live.thrown) return checkingOpening(live, live.thrown.dice);
  const roll = () => (match.dice_source === 'manual' ? askForDice(live) : live.play({ name: 'roll' }));
  const double = decision(live, 'double', t('double'), shortcut('D'));
  return {
    status: game.phase === 'opening' ? t('manual.opening') : status,
    detail: tipFor(live, game, awaited),
    buttons: [double && hintButton(live), double, button(rollLabel(live), roll, MAIN)],
  };
}

/**
 * What a newcomer needs to know of a side's roll.
 * @param {LiveMatch} live
 * @param {Game} game
 * @param {Side} side
 */
function tipFor({ match, acting, lastTurn, table }, game, side) {
  const isAboutToRoll = !acting && game.phase === 'roll' && game.turn === side;
  if (isAboutToRoll && rollsAgain(lastTurn, { game: game.number, side })) return t('status.again');
  const checkersLeft = variantNamed(match.variant).checkers - table.board.checkers.count(side, OFF);
  return word(checkersLeft === 1 ? 'tip.last' : 'tip', match.variant);
}

/** @param {string} label */
const idle = (label) => h('button', { class: 'primary', disabled: true }, label);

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
 * @param {Game} game
 * @param {Side} awaited
 * @returns {Controls}
 */
function waiting(live, game, awaited) {
  const { match } = live;
  const side = live.acting?.side ?? awaited;
  if (live.sending === 'slow') {
    return { status: t('status.sending'), detail: t('status.sending.help'), buttons: [idle(t('status.sending'))] };
  }
  return {
    status: turnOf(match, side),
    detail: live.inviteCode && !match.you ? t('invite.taken') : tipFor(live, game, side),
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
    buttons: [hintButton(live), decision(live, 'drop', t('drop'), NO), decision(live, 'take', t('take'), YES)],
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
      decision(live, 'decline-resignation', t('decline'), NO),
      decision(live, 'accept-resignation', t('accept'), YES),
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
      button(t('undo'), undo, { disabled: !draft.steps.length, 'data-repeat': true, ...shortcut('U') }),
      confirmation,
    ],
  };
}

/**
 * It saves a person the wait for a roll that a chance to double would hold up. Otherwise automatic rolls do the same at
 * no cost.
 * @param {LiveMatch} live
 * @param {import('./draft.js').Draft} draft
 */
function rollNextChoice(live, { side, rollsNext, node }) {
  const { match } = live;
  const { cube_owner, cube_value = 1 } = match.game ?? {};
  const hasUseForCube = match[side].score + cube_value < match.length;
  const endsGame = countOn(node.board, side, OFF) === variantNamed(match.variant).checkers;
  const mayDouble = showsCube(match, match.game?.crawford) && cube_owner !== other(side) && hasUseForCube && !endsGame;
  if (!mayDouble || !ownSide(match) || match[other(side)].bot || match.dice_source !== 'server') return undefined;
  /** @type {(event: {target: HTMLInputElement}) => void} */
  const onchange = ({ target }) => live.edit((draft) => void (draft.rollsNext = target.checked));
  return checkbox(t('rollNext'), { checked: rollsNext, onchange });
}

/**
 * Sends what is on the board: real dice first, and then their play.
 * @param {LiveMatch} live
 */
function sendTurn(live) {
  const { thrown, draft, match } = live;
  // Left on, it would answer the throw with a play of its own.
  const mayBeOverruled = thrown && draft && match[draft.side].auto_bearoff;
  const byHand = mayBeOverruled ? [{ name: 'automation', body: { auto_bearoff: false } }] : [];
  const roll = thrown ? [{ name: 'roll', body: { dice: thrown.dice } }] : [];
  const move = draft?.steps.length ? [{ name: 'move', body: { steps: draft.steps, roll_next: draft.rollsNext } }] : [];
  return live.play(...byHand, ...roll, ...move);
}

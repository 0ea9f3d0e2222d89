// What the player is told and offered at each moment of a match. The buttons follow the Match's `actions`.
/** @import {Child} from '../core/dom.js' */
/** @import {LiveMatch} from './live.js' */
import { other } from '../board/geometry.js';
import { post } from '../core/api.js';
import { h } from '../core/dom.js';
import { t, word } from '../core/i18n.js';
import { button, closeDialog, dialog, form, segments } from '../core/widgets.js';
import { showHints } from './hints.js';
import { invitation } from './invitation.js';
import { levelName, nameOf, outcomeOf, turnOf } from './words.js';

/** @typedef {{status: string, detail?: string, extra?: Child, buttons: Child[]}} Controls */

/**
 * @param {LiveMatch} live
 * @returns {Controls}
 */
export function controlsFor(live) {
  const { match } = live;
  if (match.status === 'open') return invitation(live);
  if (match.status !== 'playing' || !match.game || !match.waiting_for) return ending(live);
  const { game, waiting_for: awaited } = match;
  const tip = word('tip', match.variant);
  const idle = [match.you && h('button', { class: 'primary', disabled: true }, t('roll'))];
  const status = turnOf(match, live.actor ?? awaited);
  if (live.busy || match.you !== awaited) return { status, detail: tip, buttons: idle };

  const name = nameOf(match, other(awaited));
  /** @type {(command: string, label: string, attributes?: Record<string, string>) => Child} */
  const offer = (command, label, attributes) =>
    match.actions.includes(command) && button(label, () => live.play(command), attributes);
  if (game.phase === 'double') {
    return {
      status: t('event.doubled', { name, value: 2 * game.cube_value }),
      detail: t('status.double', { n: game.cube_value }),
      buttons: [offer('drop', t('drop')), offer('take', t('take'), { class: 'primary' })],
    };
  }
  if (game.phase === 'resignation') {
    return {
      status: t('event.resignation_offered', { name, level: levelName(match, game.resignation_level) }),
      detail: t('status.resignation', { n: (game.resignation_level ?? 1) * game.cube_value }),
      buttons: [
        offer('decline-resignation', t('decline')),
        offer('accept-resignation', t('accept'), { class: 'primary' }),
      ],
    };
  }
  if (live.draft) return { status, ...moving(live, live.draft) };
  const roll = () => (match.dice_source === 'manual' ? askForDice(live) : live.play('roll'));
  return {
    status,
    detail: tip,
    buttons: [offer('double', t('double')), button(t('roll'), roll, { class: 'primary', 'data-key': 'Enter' })],
  };
}

/**
 * @param {LiveMatch} live
 * @param {import('./draft.js').Draft} draft
 */
function moving(live, draft) {
  const undo = () => live.edit(() => draft.undo());
  const confirm = () => live.play('move', { steps: draft.steps });
  return {
    detail: t(draft.isComplete ? 'status.confirm' : draft.chosen === undefined ? 'status.choose' : 'status.place'),
    buttons: [
      !live.match.rated && button(t('hint'), () => showHints(live), { 'data-key': 'KeyH' }),
      button(t('undo'), undo, { disabled: !draft.steps.length, 'data-key': 'KeyU' }),
      button(t('confirm'), confirm, { class: 'primary', disabled: !draft.isComplete, 'data-key': 'Enter' }),
    ],
  };
}

/** @param {LiveMatch} live */
function askForDice(live) {
  const faces = [1, 2, 3, 4, 5, 6].map((face) => /** @type {[string, string]} */ ([`${face}`, `${face}`]));
  const opening = live.match.game?.phase === 'opening';
  const send = (/** @type {Record<string, string>} */ { first, second }) => {
    closeDialog();
    return live.play('roll', { dice: [Number(first), Number(second)] });
  };
  dialog(
    t('manual.title'),
    form(
      t('confirm'),
      send,
      segments(t(opening ? 'side.white' : 'manual.first'), 'first', faces),
      segments(t(opening ? 'side.black' : 'manual.second'), 'second', faces),
    ),
  );
}

/**
 * @param {LiveMatch} live
 * @returns {Controls}
 */
function ending({ match }) {
  const rematch = async () => {
    location.hash = `#/match/${(await post(`/matches/${match.id}/rematch`)).id}`;
  };
  const mayRematch = match.actions.includes('rematch');
  return {
    status: outcomeOf(match),
    detail: mayRematch && match.rematch_id ? t('status.rematch') : '',
    buttons: [
      match.game && h('a', { class: 'button', href: `#/replay/${match.id}` }, t('replay')),
      mayRematch
        ? button(t('rematch'), rematch, { class: 'primary' })
        : h('a', { class: 'button', href: '#/' }, t('home')),
    ],
  };
}

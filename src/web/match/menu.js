// The less common things to do in a match: automation, speed, giving time, resigning and forfeiting.
/** @import {Child} from '../core/dom.js' */
/** @import {LiveMatch} from './live.js' */
import { h, refill } from '../core/dom.js';
import { span, t } from '../core/i18n.js';
import { isLive } from '../core/inbox.js';
import { toast } from '../core/notices.js';
import { variantNamed } from '../core/variants.js';
import { askFirst, button, checkbox, closeDialog, dialog } from '../core/widgets.js';
import { paceSetting, tapGuardSetting } from '../pages/preferences.js';
import { reportButton } from './chat.js';
import { closeWithTurn, keepCurrent } from './dialogs.js';
import { replayLink, tournamentLink } from './ending.js';
import { isPassAndPlay, levelName, nameOf } from './words.js';

/** @typedef {'auto_roll' | 'auto_forced' | 'auto_bearoff'} Automation */

/** @type {(live: LiveMatch, command: string) => boolean} */
const may = ({ match }, command) => match.status === 'playing' && match.actions.includes(command);

/**
 * In pass and play, a command is for whichever side is awaited, so its label must say which.
 * @param {LiveMatch} live
 * @param {string} label
 */
const forSide = ({ match }, label) =>
  isPassAndPlay(match) && match.you ? t('menu.forSide', { side: nameOf(match, match.you), label }) : label;

/** @param {LiveMatch} live */
export function openMenu(live) {
  const [automation, commands] = [h('div', { class: 'stack checks' }), h('div', { class: 'stack' })];
  const opened = dialog(
    t('menu'),
    automation,
    commands,
    paceSetting(),
    tapGuardSetting(),
    h('p', { class: 'muted keys' }, t('keys')),
  );
  keepCurrent(live, opened, () => {
    // They stay in sight when this turn's changes are used up, and the server's refusal then says so.
    refill(automation, live.match.you && live.match.status === 'playing' && automationChoices(live));
    showAutomation(live, automation);
    refill(commands, commandButtons(live));
  });
}

/** @param {LiveMatch} live */
function automationChoices(live) {
  const { match } = live;
  /** @param {{target: HTMLInputElement}} event */
  const onchange = async ({ target: box }) => {
    box.setAttribute('aria-busy', 'true');
    await live.send('automation', { [box.name]: box.checked });
    box.removeAttribute('aria-busy');
    showAutomation(live, /** @type {Element} */ (box.parentElement));
  };
  const choice = (/** @type {Automation} */ name) => checkbox(t(name), { name, onchange });
  return [
    isPassAndPlay(match) && h('p', { class: 'advice' }, t(`menu.for.${match.you ?? 'white'}`)),
    match.dice_source === 'server' && choice('auto_roll'),
    choice('auto_forced'),
    // With real dice the record must be of what was played on the real board.
    match.dice_source === 'server' && variantNamed(match.variant).bears_off && choice('auto_bearoff'),
  ];
}

/**
 * Ticks what the server has, so that a change which it refused does not stay ticked.
 * @param {LiveMatch} live
 * @param {Element} within
 */
function showAutomation({ match }, within) {
  for (const box of within.querySelectorAll('input')) {
    if (match.you && !box.hasAttribute('aria-busy'))
      box.checked = match[match.you][/** @type {Automation} */ (box.name)];
  }
}

/**
 * @param {LiveMatch} live
 * @returns {Child[]}
 */
function commandButtons(live) {
  const { match } = live;
  /** @type {(label: string, command: string, body?: object) => Node} */
  const sender = (label, command, body) =>
    button(label, () => {
      closeDialog();
      return live.send(command, body);
    });
  const seconds = isLive(match) ? 60 : 86400;
  const mayGiveTime = may(live, 'give-time') && !isPassAndPlay(match);
  return [
    mayGiveTime && sender(t('giveTime', { time: span(seconds) }), 'give-time', { seconds }),
    may(live, 'cancel') && sender(t('abandon'), 'cancel'),
    ...(may(live, 'forfeit') ? givingUp(live) : []),
    h('div', { class: 'buttons' }, replayLink(match), tournamentLink(match), reportButton(match)),
  ];
}

/** @param {LiveMatch} live */
const obstacleToResigning = (live) =>
  live.sending ? t('order.pending') : (live.busy || !may(live, 'resign')) && t('resign.notNow');

/** @param {LiveMatch} live */
export function resignByKey(live) {
  if (!may(live, 'forfeit')) return;
  const obstacle = obstacleToResigning(live);
  if (obstacle) toast(obstacle);
  else offerResignation(live);
}

/** @param {LiveMatch} live */
function givingUp(live) {
  const obstacle = obstacleToResigning(live);
  const resign = button(forSide(live, t('resign')), () => offerResignation(live), { disabled: Boolean(obstacle) });
  const forfeit = button(forSide(live, t('forfeit')), () => askToForfeit(live), {
    class: 'danger',
    disabled: live.busy && isPassAndPlay(live.match),
  });
  return [h('div', { class: 'buttons' }, resign, forfeit), obstacle && h('small', {}, obstacle)];
}

/** @param {LiveMatch} live */
function offerResignation(live) {
  const { match } = live;
  const levels = (match.resignation_levels ?? []).map(({ level, points }) =>
    button(t('resign.level', { level: levelName(match, level), n: points }), () => {
      closeDialog();
      return live.play({ name: 'resign', body: { level } });
    }),
  );
  const help = t(levels.length > 1 ? 'resign.help' : 'resign.warning');
  // It has the focus, so that a stray Enter resigns nothing.
  const keep = button(t('keep'), closeDialog, { autofocus: true });
  closeWithTurn(live, dialog(forSide(live, t('resign')), h('p', {}, help), levels, keep));
}

/** @param {LiveMatch} live */
function askToForfeit(live) {
  const forfeit = () => {
    closeDialog();
    return live.send('forfeit');
  };
  const question = askFirst(forSide(live, t('forfeit')), t('forfeit.warning'), forfeit);
  if (isPassAndPlay(live.match)) closeWithTurn(live, question);
}

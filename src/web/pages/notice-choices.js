// What a player is told of, by push and by mail, and whether this device takes pushes.
/** @import {Account} from '../types.js' */
/** @typedef {(change: object) => Promise<void>} Save */
import { h } from '../core/dom.js';
import { language, t } from '../core/i18n.js';
import { reopenPage } from '../core/navigation.js';
import { canPush, isPushOn, turnPushOff, turnPushOn } from '../core/push.js';
import { card, checkbox, form } from '../core/widgets.js';

/** Each choice, with the types of notice that it stands for. */
const TOPICS = {
  turns: ['turn.started'],
  deadlines: ['deadline.approaching'],
  challenges: ['challenge.received'],
  messages: ['message.received'],
  matches: ['match.started', 'match.finished', 'match.cancelled'],
  tournaments: ['tournament.started'],
  tournamentEnds: ['tournament.finished', 'tournament.cancelled'],
};

/**
 * @param {Account} account
 * @param {'mail' | 'push'} channel
 * @param {Save} save
 */
export function noticeChoices({ notices }, channel, save) {
  const chosen = notices[channel] ?? [];
  const topics = /** @type {(keyof typeof TOPICS)[]} */ (Object.keys(TOPICS));
  // An app may have chosen types that are not offered here.
  const others = chosen.filter((type) => !Object.values(TOPICS).flat().includes(type));
  const saveChoices = (/** @type {Record<string, string>} */ ticked) => {
    const types = topics.flatMap((topic) => (ticked[topic] ? TOPICS[topic] : []));
    return save({ notices: { [channel]: [...others, ...types] }, language: language() });
  };
  const boxes = topics.map((name) =>
    checkbox(t(`topic.${name}`), { name, checked: TOPICS[name].some((type) => chosen.includes(type)) }),
  );
  return form(t('topic.save'), saveChoices, h('fieldset', {}, h('legend', {}, t(`${channel}.choose`)), boxes));
}

/**
 * @param {Account} account
 * @param {Save} save
 */
export function pushCard(account, save) {
  if (!canPush()) return card(t('push'), h('p', { class: 'muted' }, t('push.unsupported')));
  const isOn = isPushOn();
  const toggle = async () => {
    await (isOn ? turnPushOff() : turnPushOn());
    reopenPage();
  };
  const state = h('p', { class: 'muted' }, t(isOn ? 'push.isOn' : 'push.isOff'));
  const toggler = form(t(isOn ? 'push.turnOff' : 'push.turnOn'), toggle, state);
  toggler.querySelector('button')?.classList.toggle('primary', !isOn);
  return card(t('push'), toggler, isOn && noticeChoices(account, 'push', save));
}

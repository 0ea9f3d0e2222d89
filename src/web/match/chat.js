// Messages between the two players. The Match's `unread_messages` says when there are more to fetch, so none is missed
// when a stream breaks.
/** @import {ChatMessage, List, Match} from '../types.js' */
/** @import {LiveMatch} from './live.js' */
import { other } from '../board/geometry.js';
import { get, post, send } from '../core/api.js';
import { fill, h } from '../core/dom.js';
import { dateTime, t } from '../core/i18n.js';
import { syncInbox } from '../core/inbox.js';
import { button, dialog, form } from '../core/widgets.js';
import { keepCurrent } from './dialogs.js';
import { askForReport } from './report.js';
import { nameOf, ownSide } from './words.js';

const LONGEST_MESSAGE = 500;
const PAGE_SIZE = 200;

/** @type {Map<string, string>} What was half typed at each seat when the messages were closed. */
const unsent = new Map();

/**
 * The person across the board, once the player has sat down to a match with one.
 * @param {Match} match
 */
export function correspondent(match) {
  const side = ownSide(match);
  if (!side || !match.game || match.source !== 'played') return undefined;
  const { player_id: id, name, bot } = match[other(side)];
  return id && name && !bot ? { id, name } : undefined;
}

/** @param {Match} match */
export function reportButton(match) {
  const opponent = correspondent(match);
  return opponent && button(t('report'), () => askForReport(opponent, match.id));
}

class Conversation {
  element = h('div', { class: 'messages', role: 'log', tabindex: 0, 'aria-label': t('messages') });
  /** The cursor of the last page, from which the next reading starts. */
  #cursor = '';
  /** @type {Set<string>} */
  #shown = new Set();
  #reading = Promise.resolve();
  #live;

  /** @param {LiveMatch} live */
  constructor(live) {
    this.#live = live;
    this.path = `/matches/${live.match.id}/messages`;
  }

  /** Shows the messages that are new, and marks them as read. */
  update() {
    const read = () => this.#read();
    return (this.#reading = this.#reading.then(read, read));
  }

  async #read() {
    /** @type {List<ChatMessage>} */
    const { items, next_cursor } = await get(this.path, { limit: PAGE_SIZE, cursor: this.#cursor });
    for (const message of items) this.#show(message);
    this.#cursor = next_cursor ?? this.#cursor;
    if (next_cursor) await this.#read();
    else if (!this.#shown.size) fill(this.element, h('div', { class: 'none' }, t('messages.none')));
    else if (this.#live.feed.latest.unread_messages && this.element.isConnected) await this.#markRead();
  }

  async #markRead() {
    await send('POST', `${this.path}/read`, { body: { last_id: [...this.#shown].at(-1) } });
    await Promise.all([this.#live.feed.refresh(), syncInbox()]);
  }

  /** @param {ChatMessage} message */
  #show({ id, side, text, at }) {
    if (this.#shown.has(id)) return;
    if (!this.#shown.size) fill(this.element);
    this.#shown.add(id);
    const { match } = this.#live;
    const byline = h('small', {}, h('bdi', {}, nameOf(match, side)), ` · ${dateTime(at)}`);
    this.element.append(h('div', { class: side === match.you && 'own' }, h('p', { dir: 'auto' }, text), byline));
    this.element.scrollTop = this.element.scrollHeight;
  }
}

/** @param {LiveMatch} live */
export function openChat(live) {
  const conversation = new Conversation(live);
  const label = t('messages.text');
  const field = h('input', { 'aria-label': label, placeholder: label, maxlength: LONGEST_MESSAGE, required: true });
  const seat = `${live.match.id} ${live.match.you}`;
  field.value = unsent.get(seat) ?? '';
  const keepUnsent = () => unsent.set(seat, field.value);
  field.addEventListener('input', keepUnsent);
  const say = async () => {
    const text = field.value;
    await post(conversation.path, { text });
    // The player may have begun the next one meanwhile.
    if (field.value.startsWith(text)) field.value = field.value.slice(text.length);
    keepUnsent();
    conversation.update();
  };
  const composer = form(t('messages.send'), say, field);
  composer.className = 'composer';
  const footer = h('div', { class: 'buttons small' }, reportButton(live.match));
  const opened = dialog(t('messages'), conversation.element, composer, footer);
  if (matchMedia('(hover: hover)').matches) field.focus();
  /** @type {Match | undefined} */
  let lastSeen;
  keepCurrent(live, opened, () => {
    if (!lastSeen || (live.match !== lastSeen && live.match.unread_messages)) conversation.update();
    lastSeen = live.match;
  });
}

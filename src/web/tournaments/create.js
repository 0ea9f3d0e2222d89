// The form for a new tournament. It offers only what goes together, so the server seldom has to refuse it.
/** @import {Choices} from '../core/widgets.js' */
/** @import {Values} from '../lobby/terms.js' */
/** @import {Tournament} from '../types.js' */
import { post } from '../core/api.js';
import { h } from '../core/dom.js';
import { t, word } from '../core/i18n.js';
import { isLive } from '../core/inbox.js';
import { ensurePlayer, me } from '../core/session.js';
import { saved } from '../core/storage.js';
import { variantNamed } from '../core/variants.js';
import { checkbox, dialog, segments } from '../core/widgets.js';
import { guestNameField } from '../lobby/invite.js';
import * as terms from '../lobby/terms.js';
import {
  MOST_PLAYERS,
  descriptionField,
  nameField,
  roundsField,
  settingsFrom,
  sizeField,
  startField,
} from './fields.js';

/**
 * @param {'format' | 'venue' | 'visibility'} name
 * @param {string[]} options
 * @param {Values} values
 */
function choice(name, options, values) {
  /** @type {Choices} */
  const choices = options.map((option) => [option, word(name, option)]);
  return segments(t(name), name, choices, values[name]);
}

/** @type {(name: 'play' | 'late_entry' | 'players_report', values: Values) => Node} */
const tick = (name, values) => checkbox(t(`tournament.new.${name}`), { name, checked: Boolean(values[name]) });

/** @param {Values} values */
function startFields(values) {
  const startsOnlyOnTime = Boolean(values.rated) && isLive({ clock: terms.CLOCKS[values.clock] });
  return [
    sizeField(values),
    startField(values, startsOnlyOnTime),
    h('small', {}, t(startsOnlyOnTime ? 'tournament.new.onTime' : 'tournament.new.whenever')),
  ];
}

/**
 * @param {Values} given
 * @param {boolean} isVisitor
 */
function fields(given, isVisitor) {
  const isOnline = given.venue === 'online';
  const takesLatecomers = given.format === 'swiss' || (given.format === 'round_robin' && !isOnline);
  const mayBeRated = isOnline && given.visibility === 'public';
  /** @type {Values} */
  const values = { clock: 'post', ...given, rated: mayBeRated ? given.rated : '' };
  return [
    nameField(values),
    choice('format', Object.keys(MOST_PLAYERS), values),
    roundsField(values),
    choice('venue', ['online', 'board'], values),
    takesLatecomers && tick('late_entry', values),
    !isOnline && tick('players_report', values),
    choice('visibility', ['private', 'public'], values),
    terms.variantField(values),
    terms.lengthField(values),
    terms.cubeField(values),
    isOnline && terms.clockField(values, true),
    mayBeRated && terms.ratedField(values),
    ...startFields(values),
    descriptionField(values),
    tick('play', values),
    isVisitor && guestNameField(values.guest),
  ];
}

/** @param {Values} values */
async function create(values) {
  await ensurePlayer(values.guest);
  /** @type {Tournament} */
  const { id } = await post('/tournaments', {
    ...settingsFrom(values),
    format: values.format,
    visibility: values.visibility,
    over_the_board: values.venue === 'board',
    late_entry: Boolean(values.late_entry),
    players_report: Boolean(values.players_report),
    terms: terms.termsFrom(values),
  });
  // A refusal to join is told on the new page, since sending this form again would make a second tournament.
  const joining = values.play ? post(`/tournaments/${id}/join`) : Promise.resolve();
  joining.finally(() => (location.hash = `#/tournament/${id}`));
  await Promise.allSettled([joining]);
}

export function askForTournament() {
  const isVisitor = !me();
  const usual = { format: 'round_robin', venue: 'online', visibility: 'private', play: 'on' };
  dialog(
    t('tournament.new'),
    terms.termsForm({
      submit: t('tournament.new.create'),
      action: create,
      fields: (values) => fields(values, isVisitor),
      values: { ...usual, ...terms.usualValues(variantNamed(saved.variant)) },
      reshapedBy: ['format', 'venue', 'visibility', 'variant', 'clock', 'rated'],
    }),
  );
}

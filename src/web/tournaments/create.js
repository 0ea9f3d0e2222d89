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
import { checkbox, dialog, input, segments } from '../core/widgets.js';
import { guestNameField } from '../lobby/invite.js';
import * as terms from '../lobby/terms.js';

/** @type {Record<string, number>} */
const MOST_PLAYERS = { round_robin: 32, knockout: 512 };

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

/** @param {Values} values */
function startFields(values) {
  const startsOnlyOnTime = Boolean(values.rated) && isLive({ clock: terms.CLOCKS[values.clock] });
  return [
    input(t('tournament.new.most'), {
      name: 'most',
      type: 'number',
      min: 2,
      max: MOST_PLAYERS[values.format],
      value: values.most,
    }),
    input(t(startsOnlyOnTime ? 'tournament.new.start' : 'tournament.new.start.optional'), {
      name: 'start',
      type: 'datetime-local',
      required: startsOnlyOnTime,
      value: values.start,
    }),
    h('small', {}, t(startsOnlyOnTime ? 'tournament.new.onTime' : 'tournament.new.whenever')),
  ];
}

/**
 * @param {Values} given
 * @param {boolean} isVisitor
 */
function fields(given, isVisitor) {
  const isOnline = given.venue === 'online';
  const mayBeRated = isOnline && given.visibility === 'public';
  /** @type {Values} */
  const values = { clock: 'post', ...given, rated: mayBeRated ? given.rated : '' };
  return [
    input(t('tournament.new.name'), {
      name: 'name',
      value: values.name,
      required: true,
      maxlength: 100,
      autocapitalize: 'sentences',
    }),
    choice('format', Object.keys(MOST_PLAYERS), values),
    choice('venue', ['online', 'board'], values),
    choice('visibility', ['private', 'public'], values),
    terms.variantField(values),
    terms.lengthField(values),
    terms.cubeField(values),
    isOnline && terms.clockField(values, true),
    mayBeRated && terms.ratedField(values),
    ...startFields(values),
    checkbox(t('tournament.new.play'), { name: 'play', checked: Boolean(values.play) }),
    isVisitor && guestNameField(values.guest),
  ];
}

/** @param {Values} values */
async function create(values) {
  await ensurePlayer(values.guest);
  /** @type {Tournament} */
  const { id } = await post('/tournaments', {
    name: values.name,
    format: values.format,
    visibility: values.visibility,
    over_the_board: values.venue === 'board',
    max_players: values.most ? Number(values.most) : undefined,
    starts_at: values.start ? new Date(values.start) : undefined,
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

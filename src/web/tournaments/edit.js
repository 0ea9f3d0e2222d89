// Changing a tournament: its name, description and organiser, and before the start its size and time.
/** @import {Choices} from '../core/widgets.js' */
/** @import {Values} from '../lobby/terms.js' */
/** @import {Tournament, TournamentCommand} from '../types.js' */
import { t } from '../core/i18n.js';
import { changesTo, closeDialog, dialog, form, select } from '../core/widgets.js';
import { descriptionField, nameField, roundsField, settingsFrom, sizeField, startField } from './fields.js';
import { entrantName } from './words.js';

/** @param {string} time */
function onOwnClock(time) {
  const moment = new Date(time);
  return new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** @param {Tournament} tournament */
function organiserField({ organiser, players }) {
  const heirs = players.filter(({ id, name, by_name, left }) => id !== organiser.id && name && !by_name && !left);
  /** @type {Choices} */
  const choices = [organiser, ...heirs].map((person) => [person.id, entrantName(person)]);
  return heirs.length > 0 && select(t('tournament.edit.organiser'), 'organiser', choices);
}

/**
 * @param {Tournament} tournament
 * @param {TournamentCommand} command
 */
export function askForChanges(tournament, command) {
  const { name, description = '', format, organiser, rounds, max_players, starts_at } = tournament;
  const known = {
    name,
    description,
    format,
    organiser: organiser.id,
    rounds: String(rounds ?? ''),
    max_players: String(max_players ?? ''),
    starts_at: starts_at ? onOwnClock(starts_at) : '',
  };
  const save = async (/** @type {Values} */ values) => {
    const changes = changesTo(known, values);
    await command('', { ...settingsFrom(changes), organiser: changes.organiser }, 'PATCH');
    closeDialog();
  };
  // The API can change each of these, but not remove it.
  const beforeStart = [
    roundsField(known, Boolean(rounds)),
    sizeField(known, Boolean(max_players)),
    startField(known, Boolean(starts_at)),
  ];
  const fields = [
    nameField(known),
    descriptionField(known),
    ...(tournament.status === 'open' ? beforeStart : []),
    organiserField(tournament),
  ];
  const element = form(t('tournament.edit.save'), save, fields);
  element.classList.add('terms');
  dialog(t('tournament.edit'), element);
}

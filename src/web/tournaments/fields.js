// The fields that making a tournament and editing one share, named as the API names them.
/** @import {Values} from '../lobby/terms.js' */
import { t } from '../core/i18n.js';
import { input, textArea } from '../core/widgets.js';

/** @type {Record<string, number>} */
export const MOST_PLAYERS = { round_robin: 32, swiss: 512, knockout: 512 };
const MOST_ROUNDS = 20;

/** @param {Values} values */
export const nameField = ({ name: value }) =>
  input(t('tournament.new.name'), { name: 'name', value, required: true, maxlength: 100, autocapitalize: 'sentences' });

/** @param {Values} values */
export const descriptionField = ({ description }) =>
  textArea(t('tournament.new.description'), { name: 'description', rows: 2, maxlength: 2000 }, description);

/** @type {(values: Values, required?: boolean) => Node | false} */
export const roundsField = ({ format, rounds: value }, required) =>
  format === 'swiss' &&
  input(t('rounds'), {
    name: 'rounds',
    type: 'number',
    min: 1,
    max: MOST_ROUNDS,
    value,
    required,
    placeholder: t('tournament.new.rounds'),
  });

/** @type {(values: Values, required?: boolean) => Node} */
export const sizeField = ({ format, max_players: value }, required) =>
  input(t(required ? 'tournament.most' : 'tournament.new.most'), {
    name: 'max_players',
    type: 'number',
    min: 2,
    max: MOST_PLAYERS[format],
    value,
    required,
  });

/** @type {(values: Values, required?: boolean) => Node} */
export const startField = ({ starts_at: value }, required) =>
  input(t(required ? 'tournament.new.start' : 'tournament.new.start.optional'), {
    name: 'starts_at',
    type: 'datetime-local',
    value,
    required,
  });

/**
 * What those fields say, as the API takes it. Whatever is absent or empty is left out, but for an emptied description.
 * @param {Values} values
 */
export const settingsFrom = ({ name, description, rounds, max_players, starts_at }) => ({
  name,
  description,
  rounds: Number(rounds) || undefined,
  max_players: Number(max_players) || undefined,
  starts_at: starts_at ? new Date(starts_at) : undefined,
});

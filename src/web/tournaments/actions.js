// A button for each of a tournament's `actions`, and for editing it and saving its results.
/** @import {Tournament, TournamentCommand} from '../types.js' */
import { download } from '../core/api.js';
import { h } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { button, closeDialog, dangerButton, dialog, form } from '../core/widgets.js';
import { askForChanges } from './edit.js';
import { askForEntrants, removeButton } from './players.js';
import { isOrganiser } from './words.js';

/**
 * @param {Tournament} tournament
 * @param {TournamentCommand} command
 */
function askToStart({ players, late_entry }, command) {
  const start = async () => {
    await command('start');
    closeDialog();
  };
  const warning = t(late_entry ? 'tournament.start.late' : 'tournament.start.warning', { n: players.length });
  dialog(t('tournament.start'), form(t('tournament.start.now'), start, h('p', {}, warning)));
}

/** @type {(tournament: Tournament, command: TournamentCommand) => Node | false} */
const enterButton = ({ actions }, command) =>
  actions.includes('entrants') && button(t('tournament.enter'), () => askForEntrants(command));

/**
 * What the organiser needs as people arrive, and so stands at the head of the page.
 * @param {Tournament} tournament
 * @param {TournamentCommand} command
 */
export function organiserButtons(tournament, command) {
  const { actions, status } = tournament;
  const start = () => askToStart(tournament, command);
  const buttons = [
    status === 'open' && enterButton(tournament, command),
    actions.includes('start') && button(t('tournament.start'), start, { class: 'primary' }),
  ];
  return buttons.some(Boolean) && h('div', { class: 'buttons' }, buttons);
}

/**
 * What is seldom wanted, and so stands at the foot of the page.
 * @param {Tournament} tournament
 * @param {TournamentCommand} command
 * @param {string} [inviteCode]
 */
export function otherActions(tournament, command, inviteCode) {
  const { id, actions, status, pairings } = tournament;
  const withdraw = () => command('withdraw');
  const withdrawButton = () =>
    status === 'open'
      ? button(t('tournament.withdraw'), withdraw)
      : dangerButton(t('tournament.withdraw'), t('tournament.withdraw.warning'), withdraw);
  const saveResults = () => download('results.csv', `/tournaments/${id}/results.csv`, [{ invite_code: inviteCode }]);
  return h(
    'div',
    { class: 'buttons' },
    status !== 'open' && enterButton(tournament, command),
    isOrganiser(tournament) && button(t('tournament.edit'), () => askForChanges(tournament, command)),
    pairings.length > 0 && button(t('tournament.results'), saveResults),
    actions.includes('remove') && removeButton(tournament, command),
    actions.includes('withdraw') && withdrawButton(),
    actions.includes('cancel') &&
      dangerButton(t('tournament.cancel'), t('tournament.cancel.warning'), () => command('cancel')),
  );
}

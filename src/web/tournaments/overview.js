// The head of a tournament's page: its terms, where it stands, and a button for each of its `actions`.
/** @import {Pairing, Tournament, TournamentCommand} from '../types.js' */
import { h } from '../core/dom.js';
import { dateTime, t } from '../core/i18n.js';
import { isLive } from '../core/inbox.js';
import { me } from '../core/session.js';
import { button, card, closeDialog, dangerButton, dialog, form } from '../core/widgets.js';
import { linkToShare } from '../lobby/invite.js';
import { removeButton } from './players.js';
import {
  entrantName,
  entrantOf,
  isIn,
  isMember,
  nameIn,
  roundName,
  statusTag,
  summaryOf,
  titleOf,
  verdictOf,
} from './words.js';

/** @param {Tournament} tournament */
export function heading(tournament) {
  return h(
    'div',
    { class: 'masthead' },
    h('h1', {}, h('bdi', {}, titleOf(tournament))),
    statusTag(tournament),
    h('p', { class: 'muted' }, summaryOf(tournament)),
    tournament.description && h('p', { class: 'description', dir: 'auto' }, tournament.description),
    h('p', { class: 'muted' }, t('tournament.organiser', { name: entrantName(tournament.organiser) })),
  );
}

/** @param {Tournament} tournament */
function startNote({ starts_at, max_players, terms }) {
  if (!starts_at) return max_players ? t('tournament.starts.full', { n: max_players }) : t('tournament.starts.told');
  const key = terms.rated && isLive(terms) ? 'tournament.starts.at' : 'tournament.starts.by';
  return t(key, { time: dateTime(starts_at) });
}

/**
 * Where the tournament stands, and what that means for the player.
 * @param {Tournament} tournament
 */
export function news(tournament) {
  const { status, terms, actions } = tournament;
  if (status === 'finished') return [h('p', { class: 'champion' }, verdictOf(tournament))];
  if (status === 'cancelled') return [h('p', {}, t('tournament.cancelled'))];
  const isEntered = actions.includes('withdraw');
  const left = entrantOf(tournament, me()?.id)?.left;
  const sentences = [
    status === 'open' && isEntered && t('tournament.entered'),
    status === 'open' && startNote(tournament),
    isEntered && isLive(terms) && !tournament.over_the_board && t('tournament.stayHere'),
    left && t('tournament.left'),
  ].filter(Boolean);
  return sentences.length ? [h('p', {}, sentences.join(' '))] : [];
}

/** @param {Tournament} tournament */
export function invitationCard(tournament) {
  const { id, status, visibility, invite_code } = tournament;
  if (status !== 'open' || !isMember(tournament) || (visibility !== 'public' && !invite_code)) return undefined;
  const { field, copyButton } = linkToShare(`#/tournament/${id}`, invite_code);
  const help = t(invite_code ? 'tournament.invite.private' : 'tournament.invite.public');
  copyButton.classList.remove('primary');
  return card(t('tournament.invite'), h('p', { class: 'muted' }, help), field, copyButton);
}

/**
 * Whom the player has to meet now.
 * @param {Tournament} tournament
 */
export function ownPairings(tournament) {
  const isReady = (/** @type {Pairing} */ { white_id, black_id, match_id }) =>
    tournament.over_the_board ? white_id && black_id : match_id;
  const isDue = (/** @type {Pairing} */ pairing) => isIn(pairing, me()?.id) && isReady(pairing) && !pairing.outcome;
  const row = (/** @type {Pairing} */ { white_id, black_id, match_id, round }) => {
    const opponent = nameIn(tournament, white_id === me()?.id ? black_id : white_id);
    const who = h('div', { class: 'who' }, h('bdi', {}, opponent), h('small', {}, roundName(tournament, round)));
    if (!match_id) return h('li', { class: 'row' }, who);
    const play = h('span', { class: 'tag turn' }, t('pairing.play'));
    return h('li', {}, h('a', { class: 'row', href: `#/match/${match_id}` }, who, play));
  };
  const due = tournament.status === 'running' ? tournament.pairings.filter(isDue) : [];
  return due.length > 0 && card(t('tournament.own'), h('ul', { class: 'rows' }, due.map(row)));
}

/**
 * @param {Tournament} tournament
 * @param {TournamentCommand} command
 */
export function startButton({ actions, players }, command) {
  const start = async () => {
    await command('start');
    closeDialog();
  };
  const warning = h('p', {}, t('tournament.start.warning', { n: players.length }));
  const ask = () => dialog(t('tournament.start'), form(t('tournament.start.now'), start, warning));
  return actions.includes('start') && button(t('tournament.start'), ask, { class: 'primary' });
}

/**
 * What is seldom wanted, and so stands at the foot of the page.
 * @param {Tournament} tournament
 * @param {TournamentCommand} command
 */
export function otherActions(tournament, command) {
  const { actions, status } = tournament;
  const withdraw = () => command('withdraw');
  const withdrawButton = () =>
    status === 'open'
      ? button(t('tournament.withdraw'), withdraw)
      : dangerButton(t('tournament.withdraw'), t('tournament.withdraw.warning'), withdraw);
  return h(
    'div',
    { class: 'buttons' },
    actions.includes('remove') && removeButton(tournament, command),
    actions.includes('withdraw') && withdrawButton(),
    actions.includes('cancel') &&
      dangerButton(t('tournament.cancel'), t('tournament.cancel.warning'), () => command('cancel')),
  );
}

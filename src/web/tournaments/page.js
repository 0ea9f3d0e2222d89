// The page of one tournament. It has no stream, so it is read again every few seconds.
/** @import {Tournament, TournamentCommand, Visit} from '../types.js' */
import { Problem, get, send } from '../core/api.js';
import { fill, h } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { reopenPage } from '../core/navigation.js';
import { poll } from '../core/poll.js';
import { me } from '../core/session.js';
import { joinForm } from '../lobby/invite.js';
import { failurePage } from '../pages/failure.js';
import { organiserButtons, otherActions } from './actions.js';
import { forgetEntry, noteAbsence, noteEntry, removalNotes } from './entries.js';
import { invitationCard } from './invitation.js';
import { heading, news, ownPairings } from './overview.js';
import { playersCard } from './players.js';
import { Rounds } from './rounds.js';
import { isKnockout, isMember, takesEntries, titleOf } from './words.js';

const REFRESH_MS = 5000;

/** @param {Visit} visit */
export async function tournamentPage({ id, query, signal }) {
  const page = new TournamentPage(id, query.get('invite') ?? undefined, signal);
  try {
    await page.load();
  } catch (error) {
    if (!(error instanceof Problem) || error.code !== 'not_found') throw error;
    noteAbsence(id);
    const failure = failurePage(error);
    failure.prepend(removalNotes(signal, id));
    return failure;
  }
  poll(() => page.refresh(), REFRESH_MS, signal);
  return page.element;
}

class TournamentPage {
  #heading = h('div');
  #news = h('div', { class: 'stack' });
  /** It is made once and never moved, so that news does not disturb a half-typed name. */
  #entry = joinForm(t('tournament.join'), () => this.#command('join', { invite_code: this.#inviteCode }));
  #notice = h('section', { class: 'card stack' }, this.#news, this.#entry);
  #body = h('div', { class: 'page' });
  #shown = '';
  /** Counts the replies to commands, so that a reading from before one cannot undo it on screen. */
  #commandsAnswered = 0;
  #id;
  #path;
  #inviteCode;
  #signal;
  #rounds;

  /**
   * @param {string} id
   * @param {string | undefined} inviteCode
   * @param {AbortSignal} signal
   */
  constructor(id, inviteCode, signal) {
    this.#id = id;
    this.#path = `/tournaments/${id}`;
    this.#inviteCode = inviteCode;
    this.#signal = signal;
    this.#rounds = new Rounds(this.#command, signal);
    const parts = [this.#heading, removalNotes(signal, id), this.#notice, this.#body];
    this.element = h('div', { class: 'page tournament' }, parts);
  }

  async load() {
    const before = this.#commandsAnswered;
    const tournament = await get(this.#path, { invite_code: this.#inviteCode }, this.#signal);
    if (before === this.#commandsAnswered) this.#show(tournament);
  }

  async refresh() {
    try {
      await this.load();
    } catch (error) {
      // Whoever is no longer in a private tournament can no longer see it.
      if (error instanceof Problem && error.code === 'not_found') reopenPage();
      else throw error;
    }
  }

  /** @type {TournamentCommand} */
  #command = async (command, body, method = 'POST') => {
    try {
      if (command === 'withdraw') forgetEntry(this.#id);
      /** @type {Tournament} */
      const tournament = await (await send(method, command ? `${this.#path}/${command}` : this.#path, { body })).json();
      this.#commandsAnswered++;
      if (!this.#maySee(tournament)) location.hash = '#/tournaments';
      else this.#show(tournament);
    } catch (error) {
      // A refusal mostly means that the page was out of date.
      if (error instanceof Problem) this.refresh();
      throw error;
    }
  };

  /** @param {Tournament} tournament */
  #maySee(tournament) {
    return tournament.visibility === 'public' || Boolean(this.#inviteCode) || isMember(tournament);
  }

  /** @param {Tournament} tournament */
  #show(tournament) {
    const now = JSON.stringify(tournament);
    // Drawing the same again would only take the focus away.
    if (now === this.#shown || this.#signal.aborted) return;
    this.#shown = now;
    noteEntry(tournament);
    document.title = `${titleOf(tournament)} · Kotra`;
    fill(this.#heading, heading(tournament));
    fill(this.#news, news(tournament), organiserButtons(tournament, this.#command));
    // A visitor has no `actions`, since the server cannot yet tell what they may do.
    this.#entry.hidden = me() ? !tournament.actions.includes('join') : !takesEntries(tournament);
    this.#notice.hidden = this.#entry.hidden && !this.#news.hasChildNodes();
    this.#rounds.show(tournament);
    const tables = [playersCard(tournament), tournament.pairings.length > 0 && this.#rounds.element];
    const { status, format } = tournament;
    const areRoundsFirst = isKnockout(tournament) || (format === 'swiss' && status === 'running');
    const invitation = invitationCard(tournament);
    fill(
      this.#body,
      status === 'open' && invitation,
      ownPairings(tournament, this.#command),
      areRoundsFirst ? tables.toReversed() : tables,
      status !== 'open' && invitation,
      otherActions(tournament, this.#command, this.#inviteCode),
    );
  }
}

// The front page: ways to start a match, the inbox, the player's other matches and the lobby.
/** @import {List, Match, Visit} from '../types.js' */
import { BoardView } from '../board/board.js';
import { get } from '../core/api.js';
import { fill, h } from '../core/dom.js';
import { t, word } from '../core/i18n.js';
import { onMyMatches, waitsForMe } from '../core/inbox.js';
import { me } from '../core/session.js';
import { save, saved } from '../core/storage.js';
import { variantNamed, variantTitle, variants } from '../core/variants.js';
import { button, card } from '../core/widgets.js';
import { matchRow } from './match-list.js';
import { askForTerms, startMatch } from './new-match.js';

const LOBBY_REFRESH_MS = 10_000;

/** @param {Visit} visit */
export async function homePage({ signal }) {
  const [inbox, lists] = [h('div', { class: 'inbox' }), h('div', { class: 'columns' })];
  let [drawn, loading, stale] = ['', false, false];
  const refresh = async () => {
    stale = true;
    if (loading) return;
    loading = true;
    try {
      while (stale) {
        stale = false;
        const found = await loadLists(signal);
        // Drawing the same lists again would only take the focus away.
        const now = JSON.stringify(
          Object.values(found).map((matches) => matches.map(({ id, version }) => [id, version])),
        );
        if (now !== drawn) drawLists(found, inbox, lists);
        drawn = now;
      }
    } finally {
      loading = false;
    }
  };
  await refresh();
  signal.throwIfAborted();
  const timer = setInterval(() => document.hidden || refresh(), LOBBY_REFRESH_MS);
  signal.addEventListener('abort', () => clearInterval(timer));
  onMyMatches(refresh, signal);
  return h(
    'div',
    { class: 'page' },
    inbox,
    starter(),
    lists,
    h('footer', {}, h('a', { href: '/docs/' }, t('home.api'))),
  );
}

function starter() {
  const [pitch, picture] = [h('div'), h('div', { class: 'picture', 'aria-hidden': 'true' })];
  let chosen = variantNamed(saved.variant);
  const draw = () => {
    fill(
      pitch,
      h('h1', {}, variantTitle(chosen.variant)),
      h('p', {}, word('pitch', chosen.variant), ' ', h('a', { href: `#/rules/${chosen.variant}` }, t('home.rules'))),
    );
    fill(picture, new BoardView(chosen, { pointLength: 200 }).element);
  };
  const tabs = variants.map((variant) => {
    const onchange = () => {
      chosen = variant;
      save({ variant: variant.variant });
      draw();
    };
    return h(
      'label',
      {},
      h('input', { type: 'radio', name: 'game', checked: variant === chosen, onchange }),
      word('short', variant.variant) || variant.title,
    );
  });
  const playNow = () =>
    startMatch({ variant: chosen.variant, opponent: 'bot-medium', length: chosen.default_use_cube ? 3 : 1 });
  const ways = /** @type {const} */ (['friend', 'bot', 'anyone', 'me']).map((kind) =>
    button(t(`opponent.${kind}`), () => askForTerms(kind, { variant: chosen.variant })),
  );
  draw();
  return h(
    'section',
    { class: 'card hero' },
    h('div', { class: 'segments games', role: 'radiogroup', 'aria-label': t('variant') }, tabs),
    h(
      'div',
      { class: 'stack' },
      pitch,
      button(t('home.play'), playNow, { class: 'primary large' }),
      h('div', { class: 'ways' }, ways),
    ),
    picture,
  );
}

/** @param {AbortSignal} signal */
async function loadLists(signal) {
  /** @type {(path: string, query?: Record<string, string>) => Promise<Match[]>} */
  const list = async (path, query) => /** @type {List<Match>} */ (await get(path, query, signal)).items;
  const [open, waiting = [], playing = [], offered = []] = await Promise.all([
    list('/matches', { status: 'open' }),
    ...(me()
      ? [list('/me/inbox'), ...['playing', 'open'].map((status) => list('/matches', { player: 'me', status }))]
      : []),
  ]);
  return {
    waiting,
    mine: [...playing, ...offered].filter((match) => !waitsForMe(match)),
    lobby: open.filter((match) => !match.you && !match.invited),
  };
}

/**
 * @param {Awaited<ReturnType<typeof loadLists>>} found
 * @param {Element} inbox
 * @param {Element} lists
 */
function drawLists({ waiting, mine, lobby }, inbox, lists) {
  const rows = (/** @type {Match[]} */ matches) => h('ul', { class: 'rows' }, matches.map(matchRow));
  fill(inbox, waiting.length > 0 && card(t('home.inbox'), rows(waiting)));
  fill(
    lists,
    mine.length > 0 && card(t('home.mine'), rows(mine)),
    card(t('home.lobby'), lobby.length ? rows(lobby) : h('p', { class: 'muted' }, t('home.lobby.empty'))),
  );
}

// The front page: ways to start a match, the inbox, the player's other matches and the lobby.
/** @import {Visit} from '../types.js' */
import { BoardView } from '../board/board.js';
import { briefly } from '../core/api.js';
import { fill, h } from '../core/dom.js';
import { t, word } from '../core/i18n.js';
import { syncInbox } from '../core/inbox.js';
import { save, saved } from '../core/storage.js';
import { variantNamed, variantTitle, variants } from '../core/variants.js';
import { button } from '../core/widgets.js';
import { lobbyCard, ownCard } from '../lobby/lists.js';
import { askForPace, quickTerms } from '../lobby/pairing.js';
import { removalNotes } from '../tournaments/entries.js';
import { askForTerms, startMatch } from './new-match.js';

/** @param {'bot' | 'friend' | 'anyone' | 'me'} kind */
const termsButton = (kind) => button(t(`opponent.${kind}`), () => askForTerms(kind, { variant: chosenGame().variant }));

const chosenGame = () => variantNamed(saved.variant);

/** @param {Visit} visit */
export async function homePage({ signal }) {
  const lobby = lobbyCard(termsButton('anyone'), signal);
  await briefly(Promise.all([lobby.loaded, syncInbox()]));
  const [inbox, mine, ended] = await Promise.all([
    ownCard('inbox', signal),
    ownCard('mine', signal),
    ownCard('ended', signal),
  ]);
  return h(
    'div',
    { class: 'page' },
    removalNotes(signal),
    inbox,
    starter(),
    h('div', { class: 'columns lists' }, h('div', { class: 'own' }, mine, ended), lobby.element),
    h('footer', {}, h('a', { href: '/docs/' }, t('home.api'))),
  );
}

function starter() {
  const [pitch, picture] = [h('div'), h('div', { class: 'picture', 'aria-hidden': 'true' })];
  const draw = () => {
    const chosen = chosenGame();
    fill(
      pitch,
      h('h1', {}, variantTitle(chosen.variant)),
      h('p', {}, word('pitch', chosen.variant), ' ', h('a', { href: `#/rules/${chosen.variant}` }, t('home.rules'))),
    );
    fill(picture, new BoardView(chosen, { pointLength: 200 }).element);
  };
  const tabs = variants.map((variant) => {
    const onchange = () => {
      save({ variant: variant.variant });
      draw();
    };
    return h(
      'label',
      {},
      h('input', { type: 'radio', name: 'game', checked: variant === chosenGame(), onchange }),
      word('short', variant.variant) || variant.title,
    );
  });
  const playNow = () => startMatch({ ...quickTerms(chosenGame()), opponent: 'bot-medium' });
  const ways = [
    button(t('opponent.pair'), () => askForPace(chosenGame())),
    termsButton('friend'),
    termsButton('bot'),
    termsButton('me'),
  ];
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

// Showing a decision to others: a link to it in the analysis, and a picture that needs no access to the match.
/** @import {Decision, Match} from '../types.js' */
/** @import {Scene} from './scene.js' */
import { get, send, withQuery } from '../core/api.js';
import { fill, h } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { checkbox, dialog } from '../core/widgets.js';
import { linkToShare } from '../lobby/invite.js';
import { decisionAddress } from './words.js';

/**
 * Only an XGID carries the score and the cube.
 * @param {Match} before As it stood at the decision.
 * @param {Decision} decision
 */
function pictureAddress({ variant, game }, { position, side, dice }) {
  const roll = dice?.join('-');
  const query = game?.xgid ? { xgid: game.xgid, dice: roll } : { position, turn: side, dice: roll };
  return withQuery(`v1/variants/${variant}/board.svg`, query);
}

/**
 * Who can open the link, which for one's own import can be changed.
 * @param {Match} match
 */
function audience({ id, visibility, imported_by_you }) {
  if (!imported_by_you) return h('small', {}, t(visibility === 'public' ? 'share.public' : 'share.private'));
  const note = h('small', { role: 'status' });
  const show = (/** @type {boolean} */ isPublic) => fill(note, t(isPublic ? 'share.public' : 'share.import'));
  /** @param {{target: HTMLInputElement}} event */
  const onchange = async ({ target: box }) => {
    const isPublic = box.checked;
    try {
      await send('PATCH', `/imports/${id}`, { body: { visibility: isPublic ? 'public' : 'private' } });
      show(isPublic);
    } catch (error) {
      box.checked = !isPublic;
      throw error;
    }
  };
  show(visibility === 'public');
  return [checkbox(t('share.open'), { checked: visibility === 'public', onchange }), note];
}

/**
 * @param {Scene} scene
 * @param {AbortSignal} signal
 */
export async function showSharing({ match: { id }, decision }, signal) {
  const read = (/** @type {number | undefined} */ at) => get(`/matches/${id}`, { at }, signal);
  const [match, before] = await Promise.all([read(undefined), read(decision.seq - 1)]);
  const address = pictureAddress(before, decision);
  const link = linkToShare(decisionAddress(id, decision), { label: t('share.link') });
  const picture = linkToShare(address, { label: t('share.picture') });
  const save = h('a', { class: 'button', href: `/${address}`, download: 'kotra-position.svg' }, t('download'));
  picture.copyButton.classList.remove('primary');
  dialog(
    t('share'),
    h('h3', {}, t('share.link')),
    audience(match),
    h('div', { class: 'to-copy' }, link.field, link.copyButton),
    h('h3', {}, t('share.picture')),
    h('img', { class: 'diagram', src: `/${address}`, alt: t('share.picture') }),
    h('small', {}, t('share.picture.help')),
    h('div', { class: 'to-copy' }, picture.field, picture.copyButton),
    save,
  );
}

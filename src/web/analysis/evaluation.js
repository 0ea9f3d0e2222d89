// An evaluation or a rollout as a table: the plays with their chances, or the ways that a cube decision can go.
/** @import {Api, Evaluation, Play} from '../types.js' */
import { h } from '../core/dom.js';
import { percent, t } from '../core/i18n.js';
import { variantNamed } from '../core/variants.js';
import { decimal, figureList, signed } from '../pages/figures.js';

/** @typedef {'win' | 'win_gammon' | 'lose_gammon'} Chance */

const MOST_PLAYS = 5;

/** @type {(variant: string) => Chance[]} */
const chancesIn = (variant) =>
  variantNamed(variant).highest_level > 1 ? ['win', 'win_gammon', 'lose_gammon'] : ['win'];

/** @param {number} [error] */
const margin = (error) => error !== undefined && h('small', {}, ` ±${decimal(error, 3)}`);

/**
 * The best few, and the one that was played wherever it ranks. All but the first also show what they lose against it.
 * @param {string} variant
 * @param {Play[]} plays
 */
function playsTable(variant, plays) {
  const columns = chancesIn(variant);
  const best = plays[0]?.equity ?? 0;
  const row = (
    /** @type {Play} */ { notation, played, chances, equity = 0, standard_error },
    /** @type {number} */ rank,
  ) =>
    h(
      'tr',
      { class: played && 'own' },
      h(
        'th',
        { scope: 'row' },
        h('span', { class: 'notation' }, notation),
        played && h('small', {}, t('analysis.played')),
      ),
      columns.map((column) => h('td', {}, chances && decimal(100 * chances[column], 1))),
      h(
        'td',
        {},
        h('b', {}, signed(equity, 3)),
        margin(standard_error),
        rank > 0 && h('small', { class: 'loss' }, `(${signed(equity - best, 3)})`),
      ),
    );
  const headings = [
    t('evaluation.play'),
    ...columns.map((column) => `${t(`chance.${column}`)}, %`),
    t('evaluation.equity'),
  ];
  return h(
    'table',
    { class: 'alternatives' },
    h(
      'thead',
      {},
      h(
        'tr',
        {},
        headings.map((heading) => h('th', { scope: 'col' }, heading)),
      ),
    ),
    h('tbody', {}, plays.filter(({ played }, rank) => rank < MOST_PLAYS || played).map(row)),
  );
}

/**
 * @param {Api['CubeEvaluation']} cube As the side that may double sees it.
 * @param {boolean} isDoubled Whether to show it to the side that must answer.
 */
export function cubeOutcomes(cube, isDoubled) {
  /** @type {[string, number | undefined, number?][]} */
  const outcomes = [
    [t('hint.noDouble'), isDoubled ? undefined : cube.no_double, cube.no_double_standard_error],
    [t(isDoubled ? 'take' : 'hint.doubleTake'), cube.double_take, cube.double_take_standard_error],
    [t(isDoubled ? 'choice.beaver' : 'hint.doubleBeaver'), cube.double_beaver, cube.double_beaver_standard_error],
    [t(isDoubled ? 'drop' : 'hint.doubleDrop'), cube.double_drop],
  ];
  const rows = outcomes.flatMap(([name, equity, error]) =>
    equity === undefined
      ? []
      : [h('dt', {}, name), h('dd', {}, signed(isDoubled ? -equity : equity, 3), margin(error))],
  );
  return h('dl', { class: 'outcomes' }, rows);
}

/**
 * @param {{variant: string, kind: string}} decision
 * @param {Evaluation} evaluation
 */
export function evaluationView({ variant, kind }, { plays, cube, chances }) {
  if (plays) return [playsTable(variant, plays)];
  const isDoubled = kind === 'take';
  const { win = 0, win_gammon = 0, lose_gammon = 0 } = chances ?? {};
  const own = isDoubled
    ? { win: 1 - win, win_gammon: lose_gammon, lose_gammon: win_gammon }
    : { win, win_gammon, lose_gammon };
  const figures = figureList(chancesIn(variant).map((chance) => [t(`chance.${chance}`), percent(own[chance], 1)]));
  figures.classList.add('chances');
  return [chances && figures, cube && cubeOutcomes(cube, isDoubled)];
}

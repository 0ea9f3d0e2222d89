// Decisions and their figures, in words.
import { withQuery } from '../core/api.js';
import { t, word } from '../core/i18n.js';
import { decimal } from '../pages/figures.js';

/** The least loss that the server gives a judgement. */
export const LEAST_ERROR = 0.02;

/**
 * @param {string} matchId
 * @param {{seq: number}} decision
 * @param {Record<string, string>} [filters]
 */
export const decisionAddress = (matchId, { seq }, filters) =>
  withQuery(`#/analysis/${matchId}`, { at: seq, ...filters });

/**
 * The roll, or else that it is about the cube.
 * @param {{dice?: number[]}} decision
 */
export const subjectOf = ({ dice }) => dice?.toSorted((a, b) => b - a).join('-') ?? t('analysis.cube');

/** @param {string} [choice] A play's notation, or the API's word for a cube action. */
export function choiceName(choice) {
  if (choice === undefined) return t('choice.unplayed');
  return word('choice', choice) || choice || t('pass.unknown');
}

/** @param {{loss?: number}} decision */
export const lossOf = ({ loss = 0 }) => decimal(-loss, 3);

/** @param {number} [pr] */
export const prOf = (pr) => (pr === undefined ? '–' : decimal(pr, 1));

// The API's JSON for analyses. Only the type checker loads this file.
/** @import {Side} from '../types.js' */

/**
 * @typedef {{seq: number, game: number, turn_number: number, side: Side, kind: string, dice?: number[], played?: string,
 *   best?: string, loss?: number, judgement?: string, luck?: number, win_probability: number}} Decision
 * @typedef {{plays: number, cube_decisions: number, luck: number, mistakes: number, blunders: number, pr?: number}} SideAnalysis
 * @typedef {{white: SideAnalysis, black: SideAnalysis, decisions: Decision[]}} Analysis
 * @typedef {{status: string, progress?: number} & Partial<Analysis>} Report
 */

export {};

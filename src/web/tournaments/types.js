// The parts of a tournament's JSON that the board reads. Only the type checker loads this file.
/** @import {Match} from '../types.js' */

/**
 * @typedef {{id: string, name?: string, display_name?: string, left?: string}} Entrant
 * @typedef {{number: number, round: number, white_id?: string, black_id?: string, white_score?: number,
 *   black_score?: number, winner_id?: string, outcome?: string, match_id?: string}} Pairing
 * @typedef {{player_id: string, rank: number, wins: number, losses: number, points_for: number,
 *   points_against: number}} Standing
 * @typedef {Pick<Match, 'variant' | 'length' | 'use_cube' | 'layout' | 'clock' | 'rated'>} Terms
 */

/**
 * @typedef {object} Tournament
 * @property {string} id
 * @property {string} name
 * @property {string} format
 * @property {string} status
 * @property {string} visibility
 * @property {Terms} terms
 * @property {boolean} over_the_board
 * @property {Entrant} organiser
 * @property {number} [max_players]
 * @property {string} [starts_at]
 * @property {string} [invite_code]
 * @property {string} [winner_id]
 * @property {Entrant[]} players
 * @property {Pairing[]} pairings
 * @property {Standing[]} standings
 * @property {string[]} actions
 */

/**
 * Sends one of a tournament's commands, and shows the tournament as it then stands.
 * @typedef {(command: string, body?: object) => Promise<void>} Command
 */

export {};

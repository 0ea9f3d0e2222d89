// The parts of the API's JSON that the board reads. Only the type checker loads this file.

/**
 * @typedef {'white' | 'black'} Side
 * @typedef {{points: number[], white_bar: number, black_bar: number, white_off: number, black_off: number}} Board
 * @typedef {{from: number, to: number, die: number, hit: boolean, hit_to?: number, displaced_from?: number,
 *   displaced_to?: number}} Step
 * @typedef {Step & {next: number}} Branch
 * @typedef {{board: Board, dice_left: number[], steps: Branch[]}} TreeNode
 * @typedef {{steps: Step[], notation: string, board: Board, win_probability: number, equity: number}} Hint
 * @typedef {{no_double: number, double_take: number, double_drop: number, should_double: boolean,
 *   should_take: boolean}} CubeEvaluation
 * @typedef {{plays?: Hint[], win_probability?: number, cube?: CubeEvaluation}} Evaluation
 * @typedef {{id: string, side: Side, text: string, at: string}} ChatMessage
 * @typedef {{route: number[], home: number[], role?: string}} SideSetup
 * @typedef {{layout?: string, board: Board, white: SideSetup, black: SideSetup}} Setup
 * @typedef {{variant: string, title: string, checkers: number, has_bar: boolean, bears_off: boolean, corners: number[],
 *   cube_allowed: boolean, default_use_cube: boolean, default_layout?: string, setups: Setup[]}} Variant
 * @typedef {{id: string, name: string, display_name?: string, bot?: boolean}} Player
 * @typedef {{player: Player, token: string, token_id: string}} Session
 * @typedef {Player & {has_password: boolean, vacation_until?: string, vacation_seconds_left: number,
 *   suspended_until?: string, muted_until?: string}} Account
 * @typedef {{player_id?: string, name?: string, bot?: boolean, deleted?: boolean, score: number, role?: string,
 *   reserve_ms?: number, paused_until?: string, auto_roll: boolean, auto_forced: boolean, auto_bearoff: boolean,
 *   display_name?: string, rating?: number, rating_change?: number}} Seat
 * @typedef {{number: number, crawford: boolean, phase: string, turn: Side, dice?: number[], resignation_level?: number,
 *   cube_value: number, cube_owner?: Side, board: Board, white_pips?: number, black_pips?: number, xgid?: string}} Game
 * @typedef {{commitment: string, secret?: string}} Fairness
 * @typedef {{seq: number, type: string, game?: number, side?: Side, dice?: number[], draw?: number, steps?: Step[],
 *   notation?: string, board?: Board, cube_value?: number, level?: number, winner?: Side, points_won?: number,
 *   white_score?: number, black_score?: number, reason?: string, value?: string, seconds?: number,
 *   crawford?: boolean, automatic?: boolean}} MatchEvent
 * @typedef {{match: Match, events: MatchEvent[]}} MatchRecord
 */

/**
 * @typedef {object} Match
 * @property {string} id
 * @property {number} version
 * @property {string} variant
 * @property {string} status
 * @property {number} length
 * @property {string} [layout]
 * @property {boolean} use_cube
 * @property {boolean} rated
 * @property {string} visibility
 * @property {string} dice_source
 * @property {string} source
 * @property {{delay_seconds: number, reserve_seconds: number}} [clock]
 * @property {{board: Board, cube_value?: number, cube_owner?: Side}} [start]
 * @property {Side} creator
 * @property {Player} [invited]
 * @property {string} [invite_code]
 * @property {boolean} [invite_only]
 * @property {Seat} white
 * @property {Seat} black
 * @property {Game} [game]
 * @property {Side} [waiting_for]
 * @property {string} [delay_ends_at]
 * @property {string} [deadline]
 * @property {string} server_time
 * @property {Side} [you]
 * @property {string[]} actions
 * @property {{level: number, points: number}[]} [resignation_levels]
 * @property {{winner: Side, reason: string}} [result]
 * @property {Fairness} [fairness]
 * @property {string} [rematch_id]
 * @property {string} [tournament_id]
 * @property {number} [round]
 * @property {number} [unread_messages]
 * @property {string} [expires_at]
 * @property {number} [expires_in_seconds]
 * @property {string} [finished_at]
 * @property {boolean} [voided]
 * @property {string} [imported_at]
 * @property {string} [event_name]
 * @property {{line: number, detail: string}[]} [warnings]
 * @property {string} updated_at
 * @property {MatchEvent[]} [events]
 * @property {TreeNode[]} [tree]
 */

/**
 * @typedef {{matches: number, wins: number, losses: number, games_won: number, games_lost: number, gammons_won: number,
 *   gammons_lost: number, current_streak: number, longest_win_streak: number, dice: DiceStats,
 *   analysis: Judged, periods?: Period[]}} Stats
 * @typedef {{matches: number, luck: number, pr?: number, play_pr?: number, cube_pr?: number}} Judged
 * @typedef {{month: string, analysis: Judged}} Period
 * @typedef {{rolls: number, faces: {face: number, count: number, expected: number}[], doubles: number,
 *   expected_doubles: number}} DiceStats
 * @typedef {{match_id: string, at: string, rating: number, change: number}} RatingChange
 * @typedef {{rank: number, player_id: string, name: string, display_name?: string, rating: number, matches: number}} Leader
 */

/**
 * @template T
 * @typedef {{items: T[], next_cursor?: string}} List
 */

/**
 * What a page is opened with: the address's last part and query, and a signal that fires when it is left.
 * @typedef {{id: string, query: URLSearchParams, signal: AbortSignal}} Visit
 */

/**
 * Commands that are sent one after another, for the position at `version` if there is one.
 * @typedef {{name: string, body?: object}} Command
 * @typedef {{key: string, playerId?: string, matchId: string, commands: Command[], version?: number}} Order
 */

export {};

// Short names for the API's types, which .ci/web generates from the OpenAPI document, and a few of the board's own.
// Only the type checker loads this file.
/** @import {components} from '../../tests/browser/generated/api.js' */

/**
 * The document has no closed sets, but the board relies on there being two sides.
 * @typedef {'white' | 'black'} Side
 * @typedef {'side' | 'turn' | 'you' | 'creator' | 'waiting_for' | 'cube_owner' | 'winner'} SideField
 */

/**
 * @template T
 * @typedef {{[Field in keyof T]: Field extends SideField ? Side : WithSides<T[Field]>}} WithSides
 */

/**
 * @template T
 * @template {keyof T} Field
 * @typedef {T & Required<Pick<T, Field>>} Having A type at a place where these optional fields are always there.
 */

/**
 * @typedef {WithSides<components['schemas']>} Api
 * @typedef {Api['Account']} Account
 * @typedef {Api['Analysis']} Report
 * @typedef {Having<Report, 'white' | 'black' | 'decisions'>} Analysis
 * @typedef {Api['AnalysisStats']} AnalysisStats
 * @typedef {Api['Board']} Board
 * @typedef {Api['ChatMessage']} ChatMessage
 * @typedef {Api['Decision']} Decision
 * @typedef {Api['DiceStats']} DiceStats
 * @typedef {Api['Evaluation']} Evaluation
 * @typedef {Api['Game']} Game
 * @typedef {Api['LeaderboardEntry']} LeaderboardEntry
 * @typedef {Api['Match']} Match
 * @typedef {Api['MatchEvent']} MatchEvent
 * @typedef {Api['MatchRecord']} MatchRecord
 * @typedef {Api['Pairing']} Pairing
 * @typedef {Api['Period']} Period
 * @typedef {Api['Play']} Play
 * @typedef {Api['Player']} Player
 * @typedef {Api['Rating']} Rating
 * @typedef {Api['RatingChange']} RatingChange
 * @typedef {Api['Seat']} Seat
 * @typedef {Api['Session']} Session
 * @typedef {Api['Setup']} Setup
 * @typedef {Api['Standing']} Standing
 * @typedef {Api['Stats']} Stats
 * @typedef {Api['Step']} Step
 * @typedef {Api['TokenInfo']} TokenInfo
 * @typedef {Api['Tournament'] & {terms: TournamentTerms}} Tournament
 * @typedef {Having<Api['TournamentTerms'], 'variant' | 'length' | 'use_cube' | 'rated'>} TournamentTerms
 * @typedef {Api['TournamentPlayer']} TournamentPlayer
 * @typedef {Api['TreeNode']} TreeNode
 * @typedef {Api['VariantInfo']} Variant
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

/**
 * Sends one of a tournament's commands, or with none a change to the tournament itself, and shows the tournament as it then stands.
 * @typedef {(command: string, body?: object, method?: string) => Promise<void>} TournamentCommand
 */

export {};

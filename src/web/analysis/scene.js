// The position in which a decision was made, and what the server can add about it.
/** @import {Decision, Match, Step} from '../types.js' */
/** @import {Frame} from '../match/frames.js' */
import { other } from '../board/geometry.js';
import { post } from '../core/api.js';

export class Scene {
  #made;
  /** @type {Step[] | undefined} */
  #best;

  /**
   * @param {Match} match
   * @param {Frame[]} frames
   * @param {Decision} decision
   */
  constructor(match, frames, decision) {
    const index = frames.findIndex(({ event }) => event.seq === decision.seq);
    this.match = match;
    this.decision = decision;
    this.#made = frames[index].event;
    this.frame = frames[index - 1];
  }

  get playedSteps() {
    return this.#made.steps ?? [];
  }

  /** The decision as an evaluation or a rollout takes it. */
  get question() {
    const { kind, side, dice, played, loss } = this.decision;
    const { length, white_score, black_score, crawford, use_cube, cube_value, cube_owner } = this.decision;
    const { jacoby, beavers, max_cube } = this.match;
    return {
      board: this.frame.board,
      turn: kind === 'take' ? other(side) : side,
      dice,
      // An illegal play has no loss, and would be refused.
      played: dice && loss !== undefined ? played : undefined,
      ...{ length, white_score, black_score, crawford, use_cube, cube_value, cube_owner, jacoby, beavers, max_cube },
    };
  }

  /**
   * The analysis gives only the best play's notation, so its steps are looked up among the legal plays.
   * @param {AbortSignal} signal
   */
  async bestSteps(signal) {
    const { side, dice, best, played } = this.decision;
    if (!dice || !best) return [];
    if (best === played) return this.playedSteps;
    if (!this.#best) {
      /** @type {{plays: {notation: string, steps: Step[]}[]}} */
      const { plays } = await post(
        `/variants/${this.match.variant}/plays`,
        { board: this.frame.board, turn: side, dice },
        { signal },
      );
      this.#best = plays.find(({ notation }) => notation === best)?.steps ?? [];
    }
    return this.#best;
  }
}

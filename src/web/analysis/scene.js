// The position in which a decision was made, and what the server can add about it.
/** @import {Decision, Evaluation, Match, Step} from '../types.js' */
/** @import {Frame} from '../match/frames.js' */
import { other } from '../board/geometry.js';
import { post } from '../core/api.js';

export class Scene {
  #match;
  #decision;
  #earlier;
  #made;
  /** @type {Step[] | undefined} */
  #best;
  /** @type {Evaluation['cube']} */
  #equities;

  /**
   * @param {Match} match
   * @param {Frame[]} frames
   * @param {Decision} decision
   */
  constructor(match, frames, decision) {
    const index = frames.findIndex(({ event }) => event.seq === decision.seq);
    this.#match = match;
    this.#decision = decision;
    this.#made = frames[index].event;
    this.#earlier = frames.slice(0, index);
    this.frame = frames[index - 1];
  }

  get playedSteps() {
    return this.#made.steps ?? [];
  }

  /**
   * The analysis gives only the best play's notation, so its steps are looked up among the legal plays.
   * @param {AbortSignal} signal
   */
  async bestSteps(signal) {
    const { side, dice, best, played } = this.#decision;
    if (!dice || !best) return [];
    if (best === played) return this.playedSteps;
    if (!this.#best) {
      /** @type {{plays: {notation: string, steps: Step[]}[]}} */
      const { plays } = await post(
        `/variants/${this.#match.variant}/plays`,
        { board: this.frame.board, turn: side, dice },
        { signal },
      );
      this.#best = plays.find(({ notation }) => notation === best)?.steps ?? [];
    }
    return this.#best;
  }

  /**
   * What each cube action is worth to the side that may double.
   * @param {AbortSignal} signal
   */
  async cubeEquities(signal) {
    const { side, kind } = this.#decision;
    const { board, cube, white, black, crawford } =
      this.#earlier.findLast((frame) => !frame.cube.offeredTo) ?? this.frame;
    const position = {
      board,
      turn: kind === 'take' ? other(side) : side,
      length: this.#match.length,
      white_score: white,
      black_score: black,
      crawford,
      use_cube: true,
      cube_value: cube.value,
      cube_owner: cube.owner,
    };
    this.#equities ??= (await post(`/variants/${this.#match.variant}/evaluation`, position, { signal })).cube;
    return this.#equities;
  }
}

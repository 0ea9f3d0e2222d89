// A play in the making: a walk through the server's tree of legal steps, which can be undone until it is sent.
/** @import {Side, Step, TreeNode} from '../types.js' */
/** @import {Spot} from '../board/board.js' */
/** @import {Die} from '../board/dice.js' */

/** @type {(path: Step[]) => number} */
const hitsIn = (path) => path.filter((step) => step.hit).length;

export class Draft {
  /** Whether the player gives up their next chance to double, so that their dice are rolled for them. */
  rollsNext = false;
  /** @type {Step[][]} The steps made by each tap. */
  #taps = [];
  /** @type {number | undefined} */
  #chosen;
  #tree;
  #roll;

  /**
   * @param {TreeNode[]} tree
   * @param {Side} side
   * @param {number[]} roll
   */
  constructor(tree, side, roll) {
    this.#tree = tree;
    this.side = side;
    this.#roll = roll.toSorted((a, b) => b - a);
  }

  get steps() {
    return this.#taps.flat();
  }

  get node() {
    return this.#after(this.steps.at(-1));
  }

  /** @param {Step} [step] With none, the tree's root. */
  #after(step) {
    return this.#tree[step?.next ?? 0];
  }

  get isComplete() {
    return !this.node.steps.length;
  }

  get #sources() {
    return [...new Set(this.node.steps.map((step) => step.from))];
  }

  /** The place whose checker is to move. If only one can, it needs no choosing. */
  get chosen() {
    return this.#sources.length === 1 ? this.#sources[0] : this.#chosen;
  }

  /** @returns {Die[]} */
  get dice() {
    const all = this.#tree[0].dice_left;
    const left = this.isComplete ? [] : [...this.node.dice_left];
    return (all.length > 2 ? all : this.#roll).map((face) => {
      const index = left.indexOf(face);
      if (index >= 0) left.splice(index, 1);
      return { side: this.side, face, spent: index < 0 };
    });
  }

  /** @returns {Spot[]} */
  get spots() {
    // Reversed, so that the preferred way to each place is the one that stays.
    const targets = new Map(
      this.#paths()
        .reverse()
        .map((path) => [path[path.length - 1].to, path]),
    );
    if (this.chosen) targets.delete(this.chosen);
    const places = new Set([...this.#sources.filter((place) => !targets.has(place)), ...targets.keys()]);
    return [...places].map((place) => {
      const path = targets.get(place);
      const kind = path ? 'target' : place === this.chosen ? 'chosen' : 'source';
      return { place, kind, hits: hitsIn(path ?? []) > 0, movable: this.#sources.includes(place) };
    });
  }

  /**
   * Every way that the chosen checker can go, the preferred first: fewest steps, then the die shown first.
   * A longer way that hits in passing comes after one that does not.
   */
  #paths() {
    /** @type {(node: TreeNode, from: number | undefined) => Step[][]} */
    const paths = (node, from) =>
      node.steps
        .filter((step) => step.from === from)
        .flatMap((step) => [[step], ...paths(this.#after(step), step.to).map((rest) => [step, ...rest])]);
    const order = (/** @type {Step[]} */ [first]) => this.#roll.indexOf(first.die);
    return paths(this.node, this.chosen).sort(
      (a, b) => a.length - b.length || hitsIn(a.slice(0, -1)) - hitsIn(b.slice(0, -1)) || order(a) - order(b),
    );
  }

  /** @param {number | undefined} place */
  choose(place) {
    this.#chosen = this.#sources.find((source) => source === place);
  }

  /**
   * Moves the chosen checker to a place, or else chooses the checker there, or else lets go.
   * Picking the chosen checker itself moves it by the first die that it can use.
   * @param {number | undefined} place
   * @returns {Step[]} The steps made.
   */
  pick(place) {
    const path = this.#paths().find((steps) => place === this.chosen || steps.at(-1)?.to === place);
    if (path) this.#taps.push(path);
    this.choose(path ? undefined : place);
    return path ?? [];
  }

  undo() {
    this.#taps.pop();
    this.#chosen = undefined;
  }

  swapDice() {
    this.#roll.reverse();
  }

  /**
   * Starts again with a whole play, such as a hint.
   * @param {Step[]} steps
   */
  replaceWith(steps) {
    [this.#taps, this.#chosen] = [[], undefined];
    for (const { from, to, die } of steps) {
      const branch = this.node.steps.find((step) => step.from === from && step.to === to && step.die === die);
      if (branch) this.#taps.push([branch]);
    }
  }
}

// A play in the making.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from './load.js';

const { Draft } = await load('match/draft.js');

/** A tree as the API gives it, for checkers on these points that may go anywhere but off. `blots` are hit. */
function treeOf(checkers, dice, blots = []) {
  const tree = [];
  const grow = (points, left) => {
    const node = { board: points.toSorted((a, b) => b - a), dice_left: left, steps: [] };
    const index = tree.push(node) - 1;
    for (const from of new Set(points)) {
      for (const die of [...new Set(left)].filter((face) => face < from)) {
        const next = grow(points.with(points.indexOf(from), from - die), left.toSpliced(left.indexOf(die), 1));
        node.steps.push({ from, to: from - die, die, hit: blots.includes(from - die), next });
      }
    }
    return index;
  };
  grow(checkers, dice);
  return tree;
}

const draftOf = (checkers, roll, blots) =>
  new Draft(treeOf(checkers, roll[0] === roll[1] ? [...roll, ...roll] : roll, blots), 'white', roll);
const written = (steps) => steps.map(({ from, to }) => `${from}/${to}`).join(' ');
const spotsOf = ({ spots }, kind) =>
  spots
    .filter((spot) => spot.kind === kind)
    .map(({ place }) => place)
    .sort((a, b) => b - a);

test('a checker is chosen, shows where each die and both would take it, and is let go by a tap elsewhere', () => {
  const draft = draftOf([13, 20], [1, 5]);
  assert.deepEqual([spotsOf(draft, 'source'), spotsOf(draft, 'target')], [[20, 13], []]);
  assert.deepEqual(draft.pick(13), []);
  assert.deepEqual([spotsOf(draft, 'chosen'), spotsOf(draft, 'target')], [[13], [12, 8, 7]]);
  draft.pick(3);
  assert.deepEqual([draft.chosen, draft.steps], [undefined, []]);
});

test('the only checker that can move needs no choosing', () => {
  assert.equal(written(draftOf([13, 1], [5, 1]).pick(8)), '13/8');
});

test('a target that has a checker of its own can still be moved from', () => {
  const draft = draftOf([13, 8], [5, 1]);
  draft.pick(13);
  const movable = draft.spots.filter((spot) => spot.movable).map(({ place, kind }) => `${kind} ${place}`);
  assert.deepEqual(movable, ['chosen 13', 'target 8']);
  draft.choose(8);
  assert.equal(written(draft.pick(3)), '8/3');
});

test('a tap through both dice plays the one shown first, unless that would hit in passing', () => {
  assert.equal(written(draftOf([13], [1, 5]).pick(7)), '13/8 8/7');
  assert.equal(written(draftOf([13], [1, 5], [8]).pick(7)), '13/12 12/7');
  const swapped = draftOf([13], [1, 5]);
  swapped.swapDice();
  assert.equal(written(swapped.pick(13)), '13/12');
});

test('undo takes back one tap, however many steps it made', () => {
  const draft = draftOf([13], [2, 2]);
  draft.pick(11);
  draft.pick(5);
  assert.deepEqual([draft.isComplete, draft.node.board], [true, [5]]);
  draft.undo();
  assert.deepEqual([written(draft.steps), draft.dice.filter(({ spent }) => !spent).length], ['13/11', 3]);
});

test('a die that cannot be played is spent once the play is whole', () => {
  const draft = draftOf([4], [6, 2]);
  draft.pick(2);
  assert.deepEqual(
    draft.dice.map(({ face, spent }) => [face, spent]),
    [
      [6, true],
      [2, true],
    ],
  );
});

test('a hint replaces what was begun', () => {
  const draft = draftOf([13, 8], [5, 1]);
  draft.pick(8);
  draft.pick(3);
  draft.replaceWith([
    { from: 13, to: 12, die: 1 },
    { from: 12, to: 7, die: 5 },
  ]);
  assert.deepEqual([written(draft.steps), draft.isComplete], ['13/12 12/7', true]);
});

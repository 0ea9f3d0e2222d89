// Commands on their way to the server.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load, openBrowser, problem, runUntil } from './load.js';

const session = { token: 'kotra_x', player: { id: 'ann' } };
const [ROLL, MOVE] = [{ name: 'roll', body: { dice: [2, 1] } }, { name: 'move' }];
const matchAt = (version, ...actions) => ({ version, actions, events: [{ seq: version }] });

/** Places an order for version 7, and gives its answer. The server has these replies, and then is out of reach. */
async function order(context, commands, replies) {
  const browser = openBrowser({ session }, () => replies.shift());
  const { placeOrder } = await load('match/outbox.js');
  context.mock.timers.enable({ apis: ['setTimeout'] });
  let isAnswered = false;
  const answer = placeOrder('m', commands, 7).finally(() => (isAnswered = true));
  await runUntil(context, () => isAnswered);
  return { ...browser, answer: await answer };
}

test('each command is for the version that the last one left, and the answer has the events of all', async (context) => {
  const { requests, answer, saved } = await order(context, [ROLL, MOVE], [matchAt(8, 'move'), matchAt(9)]);
  assert.deepEqual(
    requests.map(({ name, version }) => `${name} ${version}`),
    ['roll "7"', 'move "8"'],
  );
  assert.notEqual(requests[0].key, requests[1].key);
  assert.deepEqual([answer.events, saved().unsent], [[{ seq: 8 }, { seq: 9 }], []]);
});

test('a play is not sent if the server has answered the throw by itself', async (context) => {
  const { requests, answer } = await order(context, [ROLL, MOVE], [matchAt(9, 'roll')]);
  assert.deepEqual([requests.length, answer.version], [1, 9]);
});

test('a broken link, a restart and a 500 after the saving are each followed by the same request', async (context) => {
  const replies = [undefined, problem(503, 'unavailable'), problem(500, 'internal_error'), matchAt(8)];
  const { requests, answer, notices } = await order(context, [MOVE], replies);
  assert.deepEqual([requests.length, new Set(requests.map(({ key, version }) => key + version)).size], [4, 1]);
  assert.deepEqual([answer.version, notices()], [8, []]);
});

test('a server that keeps failing is not said to have done nothing', async (context) => {
  const { notices, saved } = await order(
    context,
    [MOVE],
    [1, 2, 3].map(() => problem(500, 'internal_error')),
  );
  assert.match(notices().join(), /may or may not have done that/);
  assert.deepEqual(saved().unsent, []);
});

test('a refusal is told, ends the order, and keeps what was done before it', async (context) => {
  const replies = [matchAt(8, 'move'), problem(412, 'stale_version')];
  const { answer, notices, saved } = await order(context, [ROLL, MOVE], replies);
  assert.deepEqual(
    [answer.version, notices(), saved().unsent],
    [8, ['That was not done. The match has moved on.'], []],
  );
});

test('what was unanswered is sent again after a reload, with its key, and only by its own player', async (context) => {
  const before = openBrowser({ session }, () => new Promise(() => {}));
  context.mock.timers.enable({ apis: ['setTimeout'] });
  (await load('match/outbox.js')).placeOrder('m', [MOVE], 7);
  const strangers = { key: 'k', playerId: 'bo', matchId: 'n', commands: [ROLL] };

  const after = openBrowser({ session, unsent: [strangers, ...before.saved().unsent] }, () => matchAt(8));
  const { resumeOrders, awaitedAnswers } = await load('match/outbox.js');
  resumeOrders();
  assert.deepEqual(awaitedAnswers('n'), []);
  assert.deepEqual(await Promise.all(awaitedAnswers('m')), [matchAt(8)]);
  assert.deepEqual(
    after.requests.map(({ key, version }) => [key, version]),
    [[before.requests[0].key, '"7"']],
  );
  assert.deepEqual([awaitedAnswers('m'), after.saved().unsent], [[], [strangers]]);
});

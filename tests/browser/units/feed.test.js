// News of one match.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load, openBrowser, runUntil } from './load.js';

const matchAt = (version, more) => ({
  id: 'm',
  version,
  status: 'playing',
  server_time: '2026-01-01T12:00:00Z',
  you: 'white',
  white: { player_id: 'ann' },
  black: { player_id: 'bo' },
  ...more,
});

/** A feed of a match, with the streams that it has opened. `read` answers its other requests. */
async function follow(context, match, read = () => match) {
  const [streams, delivered] = [[], []];
  openBrowser({}, (request) => (request.name === 'stream' ? openStream(request) : read(request)));
  function openStream({ query, signal }) {
    const start = (body) => {
      const say = (type, data) => body.enqueue(Buffer.from(`event: ${type}\ndata: ${JSON.stringify(data)}\n\n`));
      streams.push({ after: Number(query.after), signal, say, end: () => body.close() });
    };
    return new Response(new ReadableStream({ start }));
  }
  const { Feed } = await load('match/feed.js');
  const page = new AbortController();
  context.after(() => page.abort());
  context.mock.timers.enable({ apis: ['setTimeout'] });
  const feed = new Feed(match, undefined, page.signal, (news) => delivered.push(news));
  feed.start();
  await runUntil(context, () => streams.length);
  return { feed, streams, delivered };
}

test('events come with the match that follows them, and a stream that breaks resumes after the last match', async (context) => {
  const { streams, delivered } = await follow(context, matchAt(200));
  const [first] = streams;
  first.say('event', { seq: 201 });
  first.say('match', matchAt(201));
  first.say('event', { seq: 202 });
  first.end();
  await runUntil(context, () => streams.length === 2);
  streams[1].say('event', { seq: 202 });
  streams[1].say('match', matchAt(202));
  await runUntil(context, () => delivered.length === 2);
  assert.deepEqual(
    streams.map(({ after }) => after),
    [80, 201],
  );
  assert.deepEqual(
    delivered.map(({ events }) => events),
    [[{ seq: 201 }], [{ seq: 202 }]],
  );
});

test('older news is passed on for its events, but never becomes the latest', async (context) => {
  const { feed, delivered } = await follow(context, matchAt(5));
  const withMessage = matchAt(5, { server_time: '2026-01-01T12:00:01Z', unread_messages: 1 });
  for (const news of [withMessage, matchAt(4, { server_time: '2026-01-01T12:00:02Z' }), matchAt(5)]) feed.receive(news);
  assert.deepEqual([feed.latest, delivered.length], [withMessage, 3]);
});

test('a turn that a silent stream has missed is read, and the stream is opened afresh', async (context) => {
  const { feed, streams } = await follow(context, matchAt(5), () => matchAt(7));
  await runUntil(context, () => streams.length === 2);
  assert.deepEqual([feed.latest.version, streams[0].signal.aborted], [7, true]);
});

test('a spectator’s feed reads nothing beside its stream, until that tells of a message', async (context) => {
  let reads = 0;
  const watched = matchAt(5, { you: undefined });
  const { streams, delivered } = await follow(context, watched, () => ({ ...watched, unread_messages: ++reads }));
  let turns = 0;
  await runUntil(context, () => ++turns > 200);
  streams[0].say('chat', {});
  await runUntil(context, () => delivered.length);
  assert.deepEqual([reads, delivered[0].unread_messages], [1, 1]);
});

test('the stream is let go when the match is over', async (context) => {
  const { feed, streams } = await follow(context, matchAt(5));
  streams[0].say('match', matchAt(6, { status: 'finished' }));
  await runUntil(context, () => streams[0].signal.aborted);
  assert.deepEqual([feed.latest.status, streams.length], ['finished', 1]);
});

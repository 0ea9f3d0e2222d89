// Matches that are already over, set up through the API.
import assert from 'node:assert/strict';
import { server } from './support.js';

let players = 0;

/** A new player whose name begins so. */
export const someone = (name) => server.signUp(`${name}-${++players}`);

export const CLOCK = { delay_seconds: 600, reserve_seconds: 600 };

/** A challenge from White that Black has taken up. */
export async function started(white, black, terms = {}) {
  const { id } = await server.call(white, '/matches', { side: 'white', opponent: black.player.id, ...terms });
  return server.call(black, `/matches/${id}/join?include=plays`, { entropy: 'salt' });
}

/** Sends so many commands, each a roll or the first legal play. The match must come with its plays. */
export async function playCommands(match, white, black, commands) {
  for (let sent = 0; sent < commands; sent++) {
    const [command, body] = match.plays ? ['move', { steps: match.plays[0].steps }] : ['roll', {}];
    match = await server.call(
      { white, black }[match.waiting_for],
      `/matches/${match.id}/${command}?include=plays`,
      body,
    );
  }
}

/** A match that Black forfeits after this many commands. */
export async function forfeited(white, black, terms = {}, commands = 0) {
  const match = await started(white, black, terms);
  await playCommands(match, white, black, commands);
  return server.call(black, `/matches/${match.id}/forfeit`, {});
}

/** A rated backgammon match of a few turns between new players, with its winner's session. */
export async function playedMatch() {
  const [session, loser] = [await someone('winner'), await someone('loser')];
  const { id } = await forfeited(session, loser, { variant: 'backgammon', length: 3, rated: true, clock: CLOCK }, 11);
  return { id, session, loser, record: await server.call(session, `/matches/${id}/record.json`) };
}

/**
 * A match file with known errors. White wastes an opening 3-1 and doubles twice with no lead, Black drops both times,
 * and then resigns a gammon in the Crawford game.
 */
export function matchFile({ white = 'Ann', black = 'Bo', date = '2019.03.29' } = {}) {
  const row = (number, left, right = '') => `  ${number}) ${left.padEnd(40)}${right}`;
  const game = (number, score, ...rows) => [
    '',
    ` Game ${number}`,
    ` ${`${white} : ${score}`.padEnd(44)}${black} : 0`,
    ...rows,
  ];
  const dropped = [row(2, 'Doubles => 2', 'Drops'), '      Wins 1 point'];
  return [
    `; [EventDate "${date}"]`,
    ' 3 point match',
    ...game(1, 0, row(1, '31: 6/3 6/5', '65: 24/13'), ...dropped),
    ...game(2, 1, row(1, '61: 13/7 8/7', '31: 8/5 6/5'), ...dropped),
    ...game(3, 2, row(1, '42: 8/4 6/4', '61: 13/7 8/7'), '      Wins 2 points and the match'),
    '',
  ].join('\n');
}

/** Imports a file, with White's seat as the importer's. */
export async function imported(session, { white = 'Ann', ...terms } = {}) {
  const response = await fetch(`${server.url}/v1/imports?${new URLSearchParams({ as: white })}`, {
    method: 'POST',
    headers: { Authorization: `Bearer ${session.token}` },
    body: matchFile({ white, ...terms }),
  });
  assert.equal(response.status, 201);
  return response.json();
}

/** A new player with that file imported and analysed. */
export async function analysed() {
  const session = await someone('student');
  const { id } = await imported(session);
  let analysis = await server.call(session, `/matches/${id}/analysis`, undefined, 'POST');
  while (!analysis.decisions) analysis = await server.call(session, `/matches/${id}/analysis?wait=20`);
  return { session, id, decisions: analysis.decisions };
}

/** Waits until a list has this many rows and is not loading, and gives their texts. */
export async function rowsOf(within, count) {
  const rows = within.locator('.rows:not([aria-busy]) > li');
  await rows
    .nth(count - 1)
    .and(rows.last())
    .waitFor();
  return rows.allInnerTexts();
}

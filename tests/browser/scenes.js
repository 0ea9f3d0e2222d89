// Matches set up through the API, a step or two short of what a test is about.
import { boardWith, prompt } from './player.js';
import { server, visit } from './support.js';

let players = 0;

export const newPlayer = () => server.signUp(`player-${++players}`);

export const LIVE = { delay_seconds: 12, reserve_seconds: 600 };
export const BY_POST = { delay_seconds: 86_400, reserve_seconds: 604_800 };

/** A race in which every roll can be played, and none ends the game. */
export const RACE = boardWith(15, { 13: 2, 24: -1, 19: -9 });

/** A command to a match, as one of its players. */
export const command = ({ id }, session, name, body = {}) => server.call(session, `/matches/${id}/${name}`, body);

/** The page of a match, once it wants something of the player. */
export async function openMatch({ id }, session, options) {
  const page = await visit(`/#/match/${id}`, { session, ...options });
  await prompt(page);
  return page;
}

/** Pass and play with real dice, White to play. `start` adds a score or a cube, and `terms` replaces the usual ones. */
export async function sitDown(variant, board, dice, { start, terms, ...options } = {}) {
  const session = await newPlayer();
  const usual = { variant, length: 5, opponent: 'me', dice_source: 'manual' };
  const match = await server.call(session, '/matches', {
    ...usual,
    start: board && { board, turn: 'white', ...start },
    ...terms,
  });
  if (dice) await command(match, session, 'roll', { dice });
  return openMatch(match, session, options);
}

/** Backgammon between two people, who are new unless given. By default White is to roll in `RACE`. */
export async function duel(terms, given = {}) {
  const { white = await newPlayer(), black = await newPlayer() } = given;
  const usual = { variant: 'backgammon', length: 5, side: 'white', start: { board: RACE, turn: 'white' } };
  const offer = await server.call(white, '/matches', { ...usual, opponent: black.player.id, ...terms });
  return { match: await command(offer, black, 'join'), white, black };
}

/** Plays a side's turn in any legal way. */
export async function takeTurn(match, session) {
  const { plays } = await command(match, session, 'roll?include=plays');
  return command(match, session, 'move', { notation: plays[0].notation });
}

/** The types of a match's events of play, in order. */
export async function playOn(page) {
  const { events } = await server.matchOn(page);
  const ofSetUp = ['created', 'joined', 'entropy_added', 'automation_changed', 'game_started'];
  return events.map(({ type }) => type).filter((type) => !ofSetUp.includes(type));
}

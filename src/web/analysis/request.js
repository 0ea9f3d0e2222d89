// Asking the server for a match's analysis, and waiting for it.
/** @import {Report} from '../types.js' */
import { Problem, get, post } from '../core/api.js';

/** The server answers a waiting read at once when the analysis is done, and otherwise after this long. */
const WAIT_SECONDS = 1;

/**
 * An older engine's analysis will do while it is being renewed.
 * @param {Report} report
 */
export const isPending = ({ status, decisions }) => !decisions && (status === 'queued' || status === 'running');

/** @type {(id: string, signal: AbortSignal) => Promise<Report>} */
export const waitFor = (id, signal) => get(`/matches/${id}/analysis`, { wait: WAIT_SECONDS }, signal);

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<Report | undefined>} Nothing, if nobody has asked for one.
 */
export async function read(id, signal) {
  try {
    return await get(`/matches/${id}/analysis`, {}, signal);
  } catch (error) {
    if (error instanceof Problem && error.code === 'not_found') return undefined;
    throw error;
  }
}

/**
 * Asking for one that is done only reads it. Where asking is refused, one that was made earlier is still shown.
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<Report>}
 */
export async function ask(id, signal) {
  try {
    return await post(`/matches/${id}/analysis`, undefined, { signal });
  } catch (error) {
    const earlier = error instanceof Problem && (await read(id, signal));
    if (earlier) return earlier;
    throw error;
  }
}

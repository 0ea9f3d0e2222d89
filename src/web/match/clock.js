// Clocks, counted from the server's time so that a wrong clock on the device does not matter.
/** @import {Match, Side} from '../types.js' */
import { span } from '../core/i18n.js';

/** @param {number} ms */
function face(ms) {
  const seconds = Math.ceil(ms / 1000);
  if (seconds < 3600) return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
  const rest = seconds % (seconds < 86400 ? 3600 : 86400);
  return rest < (seconds < 86400 ? 60 : 3600) ? span(seconds) : `${span(seconds)} ${span(rest)}`;
}

/**
 * @param {Match} match
 * @param {Side} side
 * @param {number} sinceReceived Milliseconds since the match arrived.
 */
export function readClock(match, side, sinceReceived) {
  const now = Date.parse(match.server_time) + sinceReceived;
  const { reserve_ms: banked = 0, paused_until } = match[side];
  // A vacation that runs its course ends with no event. The deadline has the pause in it.
  const resumesAt = Math.max(now, paused_until ? Date.parse(paused_until) : 0);
  const deadline = match.waiting_for === side && match.deadline;
  const left = deadline ? Math.max(0, Date.parse(deadline) - resumesAt) : banked;
  const delay = Math.max(0, left - banked);
  return {
    reserve: face(left - delay),
    delay: delay ? `+${delay < 3_600_000 ? face(delay) : span(delay / 1000)}` : '',
    urgent: Boolean(deadline) && resumesAt === now && left < 20_000,
    awayUntil: resumesAt > now ? paused_until : undefined,
  };
}

// The board of an analysis or an exercise.
/** @import {Side} from '../types.js' */
import { BoardView } from '../board/board.js';
import { variantNamed } from '../core/variants.js';

/** The shortest points, which leave a phone room for the verdict. They fit it turned either way. */
const PHONE_POINT_LENGTH = 200;

/**
 * @param {{variant: string, layout?: string}} game
 * @param {Side} viewer
 */
export function studyBoard({ variant, layout }, viewer) {
  const pointLength = innerWidth < innerHeight ? PHONE_POINT_LENGTH : undefined;
  return new BoardView(variantNamed(variant), { layout, viewer, pointLength });
}

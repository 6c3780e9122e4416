import type { Direction } from '../input/bindings.js';

export type Box = Pick<DOMRectReadOnly, 'left' | 'right' | 'top' | 'bottom'>;

/**
 * The index of the box that a step in a direction leads to, or -1.
 * A box in line with the start beats one that is not; past the last in line, `wrap` goes to the far end.
 */
export function nextBox(from: Box, boxes: readonly Box[], direction: Direction, wrap: boolean): number {
  const vertical = direction === 'up' || direction === 'down';
  const sign = direction === 'down' || direction === 'right' ? 1 : -1;
  const [near, far, side, otherSide] = vertical
    ? (['top', 'bottom', 'left', 'right'] as const)
    : (['left', 'right', 'top', 'bottom'] as const);
  const middle = (box: Box): number => (sign * (box[near] + box[far])) / 2;
  const start = (box: Box): number => sign * box[sign > 0 ? near : far];
  const end = (box: Box): number => sign * box[sign > 0 ? far : near];

  let best = -1;
  let bestRank = Infinity;
  let bestCost = Infinity;
  boxes.forEach((box, index) => {
    // By middles, so that neighbours that overlap a little, or a focused item that grows, still count.
    const ahead = middle(box) > end(from) || start(box) >= end(from);
    const behind = middle(box) < start(from);
    if (!ahead && !(behind && wrap)) return;
    const apart = Math.max(box[side] - from[otherSide], from[side] - box[otherSide]);
    const inLine = apart < -1;
    // Screens are made of rows: up and down visit every one, while left and right keep to their own if they can.
    const rank = vertical ? Number(!ahead) : ahead ? Number(!inLine) : inLine ? 2 : Infinity;
    const offCentre = Math.abs(box[side] + box[otherSide] - from[side] - from[otherSide]) / 2;
    const cost = start(box) + (inLine ? 0 : vertical ? Math.min(apart, 8) + 8 : apart * 2) + offCentre / 100;
    if (rank < bestRank || (rank === bestRank && rank < Infinity && cost < bestCost)) {
      best = index;
      bestRank = rank;
      bestCost = cost;
    }
  });
  return best;
}

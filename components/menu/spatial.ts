import type { Direction } from '../../src/shell/element/index.js';

export type Box = Pick<DOMRectReadOnly, 'left' | 'right' | 'top' | 'bottom' | 'width' | 'height'>;

/**
 * The index of the box that a step in a direction leads to, or -1.
 * A box in line with the start beats one that is not; past the last in line, `wrap` goes to the far end.
 */
export function nextBox(from: Box, boxes: readonly Box[], direction: Direction, wrap: boolean): number {
  const vertical = direction === 'up' || direction === 'down';
  const sign = direction === 'down' || direction === 'right' ? 1 : -1;
  // Along the step, and then across it. A rectangle's sides are slow to read, so each is read once.
  const startOf = (box: Box): number =>
    sign * (vertical ? (sign > 0 ? box.top : box.bottom) : sign > 0 ? box.left : box.right);
  const lengthOf = (box: Box): number => (vertical ? box.height : box.width);
  const sideOf = (box: Box): number => (vertical ? box.left : box.top);
  const breadthOf = (box: Box): number => (vertical ? box.width : box.height);
  const [fromStart, fromSide, fromBreadth] = [startOf(from), sideOf(from), breadthOf(from)];
  const fromEnd = fromStart + lengthOf(from);

  let best = -1;
  let bestRank = Infinity;
  let bestCost = Infinity;
  boxes.forEach((box, index) => {
    const start = startOf(box);
    if (bestRank === 0 && start > bestCost) return;
    const length = lengthOf(box);
    // By middles, so that neighbours that overlap a little, or a focused item that grows, still count.
    const ahead = start + length / 2 > fromEnd;
    const behind = start + length / 2 < fromStart;
    if (!length || (!ahead && !(behind && wrap && bestRank))) return;
    const side = sideOf(box);
    const breadth = breadthOf(box);
    const apart = Math.max(side - fromSide - fromBreadth, fromSide - side - breadth);
    const inLine = apart < -1;
    // Screens are made of rows: up and down visit every one, while left and right keep to their own if they can.
    const rank = vertical ? Number(!ahead) : ahead ? Number(!inLine) : inLine ? 2 : Infinity;
    const offCentre = Math.abs(side + breadth / 2 - fromSide - fromBreadth / 2);
    const cost = start + (inLine ? 0 : vertical ? Math.min(apart, 8) + 8 : apart * 2) + offCentre / 100;
    if (rank < bestRank || (rank === bestRank && rank < Infinity && cost < bestCost)) {
      best = index;
      bestRank = rank;
      bestCost = cost;
    }
  });
  return best;
}

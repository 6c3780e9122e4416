// A screen as rows of boxes. Up and down visit every row, and each row can be gone along, so nothing is out of reach.
import type { Box, Direction } from '../../src/shell/element/index.js';

export interface Cell extends Box {
  /** Whether left and right are its own, as a slider's are. Up and down then go along its row. */
  readonly keepsSideways: boolean;
}

const middleX = ({ left, width }: Box): number => left + width / 2;
const middleY = ({ top, height }: Box): number => top + height / 2;

/** By middles, so that neighbours that overlap a little, or a focused item that grows, still count. */
function rowsOf<Each extends Cell>(cells: readonly Each[]): Each[][] {
  const rows: Each[][] = [];
  let bottom = -Infinity;
  for (const cell of cells.toSorted((a, b) => middleY(a) - middleY(b))) {
    if (middleY(cell) >= bottom) {
      rows.push([]);
      bottom = Infinity;
    }
    rows.at(-1)?.push(cell);
    bottom = Math.min(bottom, cell.top + cell.height);
  }
  return rows;
}

/** The cells that a step from one of them may lead to, best first. With `wrap`, those that it leads round to. */
export function* cellsTowards<Each extends Cell>(
  from: Each,
  cells: readonly Each[],
  direction: Direction,
  wrap: boolean,
): Generator<Each> {
  const sign = direction === 'down' || direction === 'right' ? 1 : -1;
  const rows = rowsOf(cells.filter((cell) => cell.height || cell === from));
  const inOrder = (row: Each[]): Each[] => {
    const rightwards = row.toSorted((a, b) => middleX(a) - middleX(b));
    return sign > 0 ? rightwards : rightwards.reverse();
  };
  const blocked = (row: Each[]): boolean => row.some(({ keepsSideways }) => keepsSideways);
  if (sign < 0) rows.reverse();
  const place = rows.findIndex((row) => row.includes(from));
  const own = inOrder(rows[place] ?? []);
  const along = wrap ? own.slice(0, own.indexOf(from)) : own.slice(own.indexOf(from) + 1);

  if (direction === 'left' || direction === 'right') {
    yield* along;
    const beside = wrap
      ? []
      : cells.filter((cell) => cell.height && sign * (middleX(cell) - middleX(from)) > from.width / 2);
    const distance = (cell: Each): number =>
      sign * middleX(cell) -
      cell.width / 2 +
      2 * Math.max(Math.abs(middleY(cell) - middleY(from)) - (cell.height + from.height) / 2, 0);
    yield* beside.sort((a, b) => distance(a) - distance(b));
    return;
  }
  if (blocked(own) && !wrap) yield* along;
  for (const row of wrap ? rows.slice(0, place) : rows.slice(place + 1))
    yield* blocked(row)
      ? inOrder(row)
      : row.sort((a, b) => Math.abs(middleX(a) - middleX(from)) - Math.abs(middleX(b) - middleX(from)));
  if (blocked(own) && wrap) yield* along;
}

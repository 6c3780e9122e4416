// What the command knows of each portal.
import { megabytes, UsageError } from './common.js';
import { totalSize, type FileEntry } from './files.js';

export interface PortalFacts {
  readonly name: string;
  readonly title: string;
  readonly script?: string;
  /** Whether it blocks requests to other hosts. */
  readonly closed?: boolean;
  readonly limits?: {
    readonly files: number;
    readonly bytes: number;
    readonly one?: number;
    readonly first?: number;
  };
}

export const PORTALS: readonly PortalFacts[] = [
  { name: 'itch', title: 'itch.io', limits: { files: 1000, bytes: 500e6, one: 200e6 } },
  { name: 'poki', title: 'Poki', script: 'https://game-cdn.poki.com/scripts/v2/poki-sdk.js', closed: true },
  {
    name: 'crazygames',
    title: 'CrazyGames',
    script: 'https://sdk.crazygames.com/crazygames-sdk-v3.js',
    limits: { files: 1500, bytes: 250e6, first: 50e6 },
  },
  {
    name: 'youtube',
    title: 'YouTube Playables',
    script: 'https://www.youtube.com/game_api/v1',
    closed: true,
  },
];

export function portalNamed(written = 'itch'): PortalFacts {
  const word = written.toLowerCase().replace(/[\s-]/g, '');
  const found = PORTALS.find(({ name }) => word.startsWith(name));
  if (found) return found;
  throw new UsageError(
    `There is no portal "${written}". Use one of: ${PORTALS.map(({ name }) => name).join(', ')}.`,
  );
}

/** A sentence for each of a portal's limits that these files pass. */
export function limitsPassed({ title, limits }: PortalFacts, files: readonly FileEntry[]): string[] {
  if (!limits) return [];
  const total = totalSize(files);
  const { one = Infinity, first = Infinity } = limits;
  return [
    files.length > limits.files && `There are ${files.length} files, and ${title} takes ${limits.files}.`,
    total > limits.bytes &&
      `The game has ${megabytes(total)}, and ${title} takes ${megabytes(limits.bytes)}.`,
    total > first &&
      `The game has ${megabytes(total)}. On ${title} it must start after ${megabytes(first)} at most.`,
    ...files.map(
      ({ name, size }) =>
        size > one && `${name} has ${megabytes(size)}, and ${title} takes ${megabytes(one)} in one file.`,
    ),
  ].filter((sentence) => sentence !== false);
}

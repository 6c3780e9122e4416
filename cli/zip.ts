import { createReadStream, createWriteStream, existsSync, renameSync, rmSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { ZipFile } from 'yazl';
import { isInside, megabytes, UsageError, warn } from './common.js';
import { filesIn, realFolder, totalSize, type FileEntry } from './files.js';
import { limitsPassed, portalNamed } from './portals.js';
import { progressOf } from './progress.js';
import { readPage } from './read-page.js';

/** The comment at the end of each zip, by which `zip` knows one that it may replace. */
const MARK = 'stageflow';
/** These would get no smaller. */
const PACKED = /\.(png|jpe?g|gif|webp|avif|mp[34]|m4a|ogg|opus|webm|woff2?|zip|gz|br|unityweb)$/i;

/** Writes a new file, a piece at a time, so that a game of any size takes little memory. Gives its size. */
export async function writeZip(files: readonly FileEntry[], target: string): Promise<number> {
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  const advance = progressOf('Zipping', totalSize(files));
  const fail = (error: Error): unknown => output.destroy(error);
  zip.on('error', fail);
  for (const { name, path, size } of files) {
    zip.addReadStreamLazy(name, { size, compress: !PACKED.test(name) }, (give) => {
      const stream = createReadStream(path).on('error', fail);
      give(null, stream);
      stream.on('data', ({ length }) => advance(length));
    });
  }
  zip.end({ comment: MARK, forceZip64Format: false });
  await pipeline(output, createWriteStream(target, { flags: 'wx' }));
  return statSync(target).size;
}

export async function zipFolder(folder: string, options: { out?: string; portal?: string }): Promise<void> {
  const portal = portalNamed(options.portal);
  const files = filesIn(realFolder(folder), warn);
  const target = resolve(options.out ?? `${resolve(folder)}.zip`);
  if (!files.some(({ name }) => name === 'index.html'))
    throw new UsageError(
      `${folder} has no index.html, which a portal needs. Give the folder of the build, such as dist.`,
    );
  if (!/\.zip$/i.test(target) || isInside(resolve(folder), target))
    throw new UsageError('--out must be a .zip file outside the folder, as in --out game.zip.');
  if (
    /\b(import|from)\s*['"]stageflow['"/]/.test(
      readPage(join(folder, 'index.html')).replace(/^[^]*importmap[^]*$/, ''),
    )
  )
    throw new UsageError(
      `${folder} has the game's source, which a browser cannot run. Build it, and zip that: npm run build.`,
    );
  if (
    existsSync(target) &&
    (await text(createReadStream(target, { start: Math.max(statSync(target).size - MARK.length, 0) }))) !==
      MARK
  )
    throw new UsageError(
      `${target} was not written by stageflow, and is not overwritten. Remove it, or choose another --out.`,
    );
  limitsPassed(portal, files).forEach(warn);
  // The last zip stays until the new one is whole.
  const partial = `${target}.${process.pid}.part`;
  try {
    const size = await writeZip(files, partial);
    renameSync(partial, target);
    console.log(`Wrote ${target}: ${megabytes(size)}.`);
  } finally {
    rmSync(partial, { force: true });
  }
}

import { execSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { escapeHtml, fill, packageFile, quoted, UsageError } from './common.js';

interface Manifest {
  readonly scripts?: unknown;
  readonly devDependencies: { readonly vite: string };
}

export function startGame(written: string): void {
  const folder = resolve(written);
  const title = basename(folder);
  if (
    existsSync(folder) &&
    (!statSync(folder).isDirectory() ||
      readdirSync(folder).some((name) => name !== '.git' && name !== '.DS_Store'))
  )
    throw new UsageError(
      `${folder} has files in it, and nothing is overwritten. Give a new folder, or an empty one.`,
    );
  const {
    scripts: _,
    devDependencies,
    ...shipped
  } = JSON.parse(readFileSync(packageFile('package.json'), 'utf8')) as Manifest;
  const name =
    title
      .normalize('NFKD')
      .toLowerCase()
      .replace(/\p{M}/gu, '')
      .match(/[a-z\d]+/g)
      ?.join('-') ?? 'game';
  const install = 'npm install --include=dev --no-audit --no-fund';
  const tarball = packInto(folder, shipped);
  const manifest = {
    name,
    private: true,
    type: 'module',
    scripts: {
      prestart: install,
      start: 'vite',
      prebuild: install,
      build: `vite build && stageflow zip dist --out ${name}.zip`,
    },
    devDependencies: { stageflow: `file:${tarball}`, vite: devDependencies.vite },
  };
  writeFileSync(join(folder, 'package.json'), `${JSON.stringify(manifest, undefined, 2)}\n`);
  writeFileSync(join(folder, '.gitignore'), 'node_modules\ndist\n*.zip\n');
  const starter = packageFile('dist/cli/starter');
  for (const file of readdirSync(starter))
    writeFileSync(
      join(folder, file),
      fill(readFileSync(join(starter, file), 'utf8'), { title: escapeHtml(title) }),
    );
  console.log(
    `Wrote ${folder}.\n\n  cd ${quoted(written)}\n  npm start       # plays it\n  npm run build   # writes ${name}.zip`,
  );
}

/** The game gets this very build of the kit, so that it installs wherever the kit came from. Gives the file's name. */
function packInto(folder: string, manifest: object): string {
  const copy = mkdtempSync(join(tmpdir(), 'stageflow-'));
  try {
    for (const name of ['dist', 'LICENSE', 'README.md', 'CHANGELOG.md'])
      cpSync(packageFile(name), join(copy, name), { recursive: true });
    // Without its scripts, which would build it again.
    writeFileSync(join(copy, 'package.json'), JSON.stringify(manifest));
    execSync('npm pack --silent', { cwd: copy, stdio: ['ignore', 'ignore', 'inherit'] });
    const tarball = readdirSync(copy).find((name) => name.endsWith('.tgz')) as string;
    mkdirSync(folder, { recursive: true });
    cpSync(join(copy, tarball), join(folder, tarball));
    return tarball;
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}

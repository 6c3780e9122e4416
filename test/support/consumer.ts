import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { scratchFolder } from './site.js';

/** A user's shell has none of the settings that npm gives to this project's own scripts. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_local)|NODE_|INIT_CWD)/.test(name),
  ),
);

export function run(cwd, command) {
  try {
    return execFileSync('bash', ['-ec', command], { cwd, env, encoding: 'utf8', stdio: 'pipe' });
  } catch (error) {
    throw new Error(`${command}\n${error.stdout}${error.stderr}`, { cause: error });
  }
}

export function write(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** Packs what has been built, and gives the tarball's path. */
export function pack() {
  const folder = scratchFolder();
  const name = run('.', `npm pack --ignore-scripts --silent --pack-destination "${folder}"`)
    .trim()
    .split('\n')
    .at(-1);
  return join(folder, name);
}

/** An empty project with the kit installed from `source`, and these packages at the versions that the kit is tested with. */
export function project(source, packages = []) {
  const folder = write(scratchFolder(), { 'package.json': '{ "private": true, "type": "module" }' });
  const pinned = packages.map(
    (name) => `${name}@${JSON.parse(readFileSync(`node_modules/${name}/package.json`, 'utf8')).version}`,
  );
  run(folder, `npm install --no-audit --no-fund --prefer-offline "${source}" ${pinned.join(' ')}`);
  return folder;
}

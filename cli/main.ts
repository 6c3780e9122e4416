#!/usr/bin/env node
// The `stageflow` command.
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { suggest } from '../src/flow/suggest.js';
import { packageFile, UsageError } from './common.js';

type Options = Readonly<Record<string, string | undefined>>;

interface Command {
  readonly argument: string;
  readonly does: string;
  /** Each with what its value is, and what it does. */
  readonly options: Readonly<Record<string, readonly [value: string, does: string]>>;
  run(argument: string, options: Options): Promise<unknown>;
}

const PORTAL = 'poki, crazygames, youtube or itch (the default).';

const COMMANDS: Readonly<Record<string, Command>> = {
  new: {
    argument: 'DIR',
    does: 'Starts a small game with its whole shell, ready for npm start.',
    options: {},
    run: async (folder) => (await import('./new.js')).startGame(folder),
  },
  wrap: {
    argument: 'GAME',
    does: "Puts a shell round a finished game's folder or page. The game is not changed.",
    options: {
      out: ['DIR', 'Where to write. DIR.zip is written beside it.'],
      keys: [
        'KEYS',
        'What the game reads, as in "wasd Jump=Space Fire=K". Default: "arrows Space X Z Enter".',
      ],
      size: [
        'WxH',
        "The size at which the game's whole page shows, as in 800x600. Default: it fills the window.",
      ],
      portal: ['NAME', `Whose script to load: ${PORTAL}`],
    },
    run: async (game, options) => (await import('./wrap.js')).wrap(game, options),
  },
  preview: {
    argument: 'DIR',
    does: 'Serves a build on this machine, in a stand-in portal that reports each broken rule.',
    options: { portal: ['NAME', PORTAL], port: ['N', 'Default: 4780, or else any that is free.'] },
    run: async (folder, options) => (await import('./preview.js')).preview(folder, options),
  },
  zip: {
    argument: 'DIR',
    does: 'Zips a build, or a wrapped game that you have edited, in place of its last zip.',
    options: { out: ['FILE', 'Default: DIR.zip.'], portal: ['NAME', `Whose limits to warn of: ${PORTAL}`] },
    run: async (folder, options) => (await import('./zip.js')).zipFolder(folder, options),
  },
  check: {
    argument: 'PAGE',
    does: "Checks a page's flow, bindings and translations.",
    options: {},
    run: async (page) => (await import('./check.js')).check(page),
  },
  strings: {
    argument: 'PAGE',
    does: "Prints a page's strings as JSON, ready to translate.",
    options: {},
    run: async (page) => (await import('./check.js')).printStrings(page),
  },
};

function helpFor(name: string): string {
  const { argument, does, options } = COMMANDS[name] as Command;
  const lines = Object.entries(options).map(
    ([option, [value, text]]) => `    ${`--${option} ${value}`.padEnd(15)}${text}`,
  );
  return [`stageflow ${name} ${argument}`, `    ${does}`, ...lines].join('\n');
}

async function main([name = '--help', ...args]: string[]): Promise<unknown> {
  if (/^(--help|-h|help)$/.test(name)) return console.log(Object.keys(COMMANDS).map(helpFor).join('\n\n'));
  if (/^(--version|-v)$/.test(name))
    return console.log((JSON.parse(readFileSync(packageFile('package.json'), 'utf8')) as Options)['version']);
  const command = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  if (!command)
    throw new UsageError(`There is no command "${name}". ${suggest(name, Object.keys(COMMANDS))}`);
  if (args.includes('--help') || args.includes('-h')) return console.log(helpFor(name));

  const options = Object.fromEntries(
    Object.keys(command.options).map((option) => [option, { type: 'string' } as const]),
  );
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true, strict: false });
  const misuse = (problem: string): UsageError => new UsageError(`${problem}\n\n${helpFor(name)}`);
  for (const [option, value] of Object.entries(values)) {
    if (!Object.hasOwn(options, option))
      throw misuse(`${name} has no option ${option.length > 1 ? '--' : '-'}${option}.`);
    if (typeof value !== 'string' || value.startsWith('--')) throw misuse(`--${option} needs a value.`);
  }
  const [argument, another] = positionals;
  if (!argument) throw misuse(`${name} needs its ${command.argument}.`);
  if (another)
    throw misuse(`"${another}" is one argument too many. Put quotes round a path, or keys, with spaces.`);
  return command.run(argument, values as Options);
}

await main(process.argv.slice(2)).catch((error: unknown) => {
  // The system's errors name the file and the cause. Any other is a fault of ours, which needs its stack.
  const known =
    error instanceof UsageError ||
    error instanceof RangeError ||
    (error instanceof Error && 'syscall' in error);
  console.error(known ? `stageflow: ${error.message}` : error);
  process.exitCode = 1;
});

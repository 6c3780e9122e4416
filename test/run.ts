// Runs every suite, and ends with one line of their counts. BROWSERS picks the browsers; the default is Chromium.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findChromium } from './support/find-chromium.js';

const IN_NODE = ['flow', 'storage', 'actors', 'match', 'tools', 'package', 'e2e'];

const scratch = mkdtempSync(join(tmpdir(), 'stageflow-'));
const total = { passed: 0, failed: 0 };

function run(command, report, readCounts) {
  const { status } = spawnSync(command, {
    stdio: 'inherit',
    shell: true,
    env: { ...process.env, COUNTS: report },
  });
  const { passed, failed } = existsSync(report)
    ? readCounts(readFileSync(report, 'utf8'))
    : { passed: 0, failed: 0 };
  total.passed += passed;
  total.failed += failed || Number(status !== 0);
}

process.env.CHROME_PATH = findChromium();

const files = readdirSync('test', { recursive: true })
  .filter((file) => file.endsWith('.test.ts') && IN_NODE.includes(file.split(/[/\\]/)[0]))
  .map((file) => join('test', file));
const tap = join(scratch, 'node.tap');
const reporters = `--test-reporter=dot --test-reporter-destination=stdout --test-reporter=tap --test-reporter-destination="${tap}"`;
run(`npx tsx --test --test-concurrency=1 ${reporters} ${files.join(' ')}`, tap, (text) => {
  const count = (name) => Number(new RegExp(`^# ${name} (\\d+)`, 'm').exec(text)?.[1] ?? 0);
  return { passed: count('pass'), failed: count('fail') + count('cancelled') };
});
run('npx web-test-runner --config test/web-test-runner.config.js', join(scratch, 'browser.json'), JSON.parse);

rmSync(scratch, { recursive: true });
console.log(`${total.passed} passed, ${total.failed} failed`);
process.exitCode = Number(total.failed > 0);

import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { Launcher } from 'chrome-launcher';
import { chromium } from 'playwright-core';

const asRoot = process.getuid?.() === 0;

/** Flags that keep Chromium off the network. Its sandbox cannot run as root. */
export const CHROMIUM_FLAGS = [
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-dev-shm-usage',
  ...(asRoot ? ['--no-sandbox'] : []),
];

function installed() {
  try {
    return Launcher.getFirstInstallation();
  } catch {
    // On Linux the launcher throws where it finds none.
    return undefined;
  }
}

/** The path of an installed Chrome or Chromium. Failing that it installs Debian's, or else Playwright's. */
export function findChromium() {
  const find = () => installed() ?? [chromium.executablePath()].find(existsSync);
  const sudo = asRoot ? '' : 'sudo -n ';
  for (const command of [
    `${sudo}apt-get update && ${sudo}apt-get install -y chromium fonts-liberation`,
    'npx playwright-core install chromium',
  ]) {
    if (!find()) spawnSync(command, { stdio: 'inherit', shell: true });
  }
  const path = find();
  if (!path) throw new Error('No Chrome or Chromium could be found or installed. Set CHROME_PATH to one.');
  return path;
}

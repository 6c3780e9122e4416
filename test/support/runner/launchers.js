import { chromeLauncher } from '@web/test-runner-chrome';
import { execSync } from 'node:child_process';
import puppeteer from 'puppeteer-core';
import { CHROMIUM_FLAGS, findChromium } from '../find-chromium.js';
import { WebKitLauncher } from './webkit.js';

/** Keeps Firefox off the network. */
const FIREFOX_PREFS = {
  'app.update.enabled': false,
  'app.normandy.enabled': false,
  'browser.safebrowsing.downloads.enabled': false,
  'browser.safebrowsing.malware.enabled': false,
  'browser.safebrowsing.phishing.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'media.gmp-manager.updateEnabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
  'toolkit.telemetry.enabled': false,
  'webgl.force-enabled': true,
};

const named = (name, launcher) => Object.assign(launcher, { name });

/** In a tab that is used again, what one page's fingers did can cost the next page its pointer events. */
function withFreshTabs(launcher) {
  const stopSession = launcher.stopSession.bind(launcher);
  launcher.stopSession = async (id) => {
    const result = await stopSession(id);
    for (const { puppeteerPage } of launcher.inactivePages.splice(0)) await puppeteerPage.close();
    return result;
  };
  return launcher;
}

/** Firefox and WebKit need a display for WebGL: run them under `xvfb-run`. */
export const launchers = {
  chromium: () =>
    named(
      'Chromium',
      withFreshTabs(
        chromeLauncher({ launchOptions: { executablePath: findChromium(), args: CHROMIUM_FLAGS } }),
      ),
    ),
  firefox: () =>
    named(
      'Firefox',
      chromeLauncher({
        puppeteer,
        launchOptions: {
          browser: 'firefox',
          executablePath: execSync('command -v firefox-esr || command -v firefox', {
            encoding: 'utf8',
          }).trim(),
          extraPrefsFirefox: FIREFOX_PREFS,
        },
      }),
    ),
  webkit: () => new WebKitLauncher(),
};

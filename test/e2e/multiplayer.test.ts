import { expect } from 'chai';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { PAD_BUTTONS } from '../../src/input/pad-layouts.js';
import { write } from '../support/consumer.js';
import { arrive, inspect, open, PHONE, scratchFolder, serveFolder } from '../support/site.js';

/** The page in the guide, with a game that walks each seat along a line. */
const [, markup] = /```html\n(.*?)```/s.exec(readFileSync('docs/multiplayer.md', 'utf8'));
const url = await serveFolder(
  write(scratchFolder(), {
    'kit.js': readFileSync('dist/stageflow.min.js'),
    'index.html': `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Race</title>
      <script src="kit.js"></script>${markup.replace('<flow-root', '$& role="main" orientation="landscape"')}
      <script>
        document.querySelector('flow-stage[name=race]').hooks = {
          enter({ seats }, visit) {
            window.places = Object.fromEntries(seats.map(({ pick }) => [pick, 0]));
            visit.add({ fixedUpdate: () => seats.forEach(({ device, pick }) => (places[pick] += visit.input.for(device).pressed('right'))) });
          },
        };
      </script>`,
  }),
);

/** Plugs a pad into a slot, or with no id takes it out. */
function plug([slot, id]) {
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
  (window.slots ??= [null, null, null, null])[slot] = id && {
    id,
    mapping: 'standard',
    connected: true,
    axes: [0, 0, 0, 0],
    buttons,
  };
  navigator.getGamepads = () => window.slots;
  dispatchEvent(new Event(id ? 'gamepadconnected' : 'gamepaddisconnected'));
}

async function push([slot, index]) {
  for (const pressed of [true, false]) {
    window.slots[slot].buttons[index] = { pressed, value: Number(pressed) };
    for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
  }
}

describe('the guide to local multiplayer', () => {
  it('seats four, two on the keyboard and two on pads, of which one goes and comes back in another slot', async () => {
    const page = await open(url);
    const pad = (slot, name) => page.evaluate(push, [slot, PAD_BUTTONS.indexOf(name)]);
    const places = (expected) =>
      page.waitForFunction((text) => Object.values(window.places).join() === text, expected);
    await arrive(page, 'select');
    await page.evaluate(plug, [0, 'Xbox']);
    await page.evaluate(plug, [1, 'DualSense']);
    for (const key of ['Space', 'ArrowUp']) await page.keyboard.press(key);
    for (const slot of [0, 1]) await pad(slot, 'south');
    await pad(1, 'dpad-right');
    await page.keyboard.press('Space');
    await inspect(page, 'seats');
    await pad(1, 'dpad-left');
    await page.keyboard.press('ShiftRight');
    for (const slot of [0, 1]) await pad(slot, 'south');
    await arrive(page, 'race');
    expect(await page.evaluate(() => document.querySelector('flow-root').flow.snapshot.data.seats)).to.eql([
      { device: 'keyboard', pick: 'fox' },
      { device: 'keyboard2', pick: 'owl' },
      { device: 'pad0', pick: 'elk' },
      { device: 'pad1', pick: 'hare' },
    ]);

    for (const key of ['d', 'ArrowRight']) await page.keyboard.press(key);
    await pad(1, 'dpad-right');
    await places('1,1,0,1');
    await page.evaluate(plug, [0, null]);
    await arrive(page, 'race/pause');
    await page.getByRole('button', { name: 'Controls' }).click();
    await inspect(page, 'seats-controls');
    await page.keyboard.press('Escape');
    await page.evaluate(plug, [3, 'Xbox']);
    await pad(3, 'start');
    await arrive(page, 'race');
    await pad(3, 'dpad-right');
    await places('1,1,1,1');
  });

  it('asks a phone that is upright to turn, and pauses until it has', async () => {
    const page = await open(url, PHONE);
    const notice = page.getByText('Turn your device sideways');
    const suspended = () => page.evaluate(() => document.querySelector('flow-root').controller.suspended);
    await notice.waitFor();
    await inspect(page, 'turn');
    expect(await suspended()).to.equal(true);
    await page.setViewportSize({ width: 780, height: 390 });
    await notice.waitFor({ state: 'detached' });
    await page.getByRole('button', { name: 'Owl' }).tap();
    await page.getByText('Player 1 picked Owl').waitFor();
    await inspect(page, 'seats-phone');
    expect(await suspended()).to.equal(false);
  });
});

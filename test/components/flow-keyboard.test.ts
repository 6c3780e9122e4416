import { expect } from 'chai';
import '../../components/index.js';
import { plugPad } from '../support/pad.js';
import { focused, hasState, mount, nextTask, stage, substage } from '../support/page.js';
import { click, press } from '../support/player.js';

async function start(content, properties) {
  const page = await mount(
    `${stage('a', `<flow-menu>${content}</flow-menu>`)}${stage('b')}${substage('p')}<flow-keyboard></flow-keyboard>`,
    properties,
  );
  const keyboard = page.$('flow-keyboard');
  const part = (name) => [...keyboard.shadowRoot.querySelectorAll(`[part~=${name}]`)];
  const faked = plugPad(page.clock);
  const pad = async (...names) => {
    for (const name of names) {
      faked.press(name);
      await nextTask();
    }
  };
  return {
    ...page,
    pad,
    part,
    field: page.$('input,textarea'),
    text: (name) =>
      part(name)
        .map(({ textContent }) => textContent)
        .join(''),
    isOpen: () => hasState(keyboard, 'active'),
  };
}

describe('flow-keyboard', () => {
  it('opens on confirm by pad, types with input events, and gives focus back with one change', async () => {
    const { pad, field, text, isOpen, layer } = await start('<label>Your name <input></label>');
    const events = [];
    for (const type of ['input', 'change'])
      field.addEventListener(type, () => events.push(`${type} ${field.value}`));
    await press('Enter');
    expect(isOpen()).to.equal(false);
    await pad('south');
    expect([isOpen(), text('label'), field.value, layer('a').visit.paused]).to.eql([
      true,
      'Your name',
      '',
      true,
    ]);
    await pad('south', 'dpad-right', 'south', 'north', 'lt', 'south', 'south', 'west', 'start');
    expect(events).to.eql([
      'input A',
      'input Ab',
      'input Ab ',
      'input Ab B',
      'input Ab Bb',
      'input Ab B',
      'change Ab B',
    ]);
    expect([isOpen(), focused() === field, layer('a').visit.paused]).to.eql([false, true, false]);
  });

  const KEYS = {
    'pattern="[A-F]{3}"': 'ABCDEF',
    'pattern="\\d+"': '1234567890',
    'pattern="[А-В]+"': 'АБВ',
    'inputmode="numeric"': '1234567890',
    'type="number"': '1234567890-',
    'type="number" min="0" step="0.5"': '1234567890.',
    'type="email" pattern="[a-c@]+"': 'abc@',
  };
  for (const [attributes, keys] of Object.entries(KEYS))
    it(`has only the keys that ${attributes} can take`, async () => {
      const { pad, text } = await start(`<input ${attributes}>`);
      await pad('south');
      expect([text('key'), /Shift|Space/.test(text('command'))]).to.eql([keys, false]);
    });

  it('keeps to the lengths, and says why it is not done; back always leaves, and loses nothing', async () => {
    const { pad, field, text, isOpen, at } = await start(
      '<input required minlength="2" maxlength="3" autocapitalize="characters">',
    );
    await pad('south', 'start');
    expect([isOpen(), text('status')]).to.eql([true, field.validationMessage]);
    await pad('south', 'start');
    expect(text('status')).to.equal('Type at least 2 characters');
    await pad('east');
    expect(field.checkValidity()).to.equal(false);
    await pad('south', 'south', 'south', 'south', 'east');
    expect(field.checkValidity()).to.equal(true);
    expect([isOpen(), field.value, at()]).to.eql([false, 'AAA', 'a']);
  });

  it('types a negative number, hides a password, and leaves a read-only field', async () => {
    const { pad, root, part, text, isOpen } = await start(
      '<input type="number"><input type="password"><input readonly>',
    );
    await pad('south');
    for (const key of [10, 4]) await click(part('key')[key]);
    await pad('start', 'dpad-down', 'south', 'south');
    expect([text('text'), ...[...root.querySelectorAll('input')].map(({ value }) => value)]).to.eql([
      '•',
      '-5',
      'a',
      '',
    ]);
    await pad('start', 'dpad-down', 'south');
    expect(isOpen()).to.equal(false);
  });

  it('takes the real keyboard too, whose W, A, S, D and Space are then letters', async () => {
    const { pad, field, isOpen } = await start('<input>');
    await pad('south');
    await press('d', ' ', 's', 'x', 'Backspace', 'ArrowRight', 'Enter', 'Escape');
    expect([field.value, isOpen()]).to.eql(['d sb', false]);
  });

  it('sends a form that has no button', async () => {
    const { pad, flow } = await start('<form data-flow-to="b"><input name="who"></form>');
    await pad('south', 'south', 'start');
    expect(flow.snapshot.data).to.eql({ who: 'A' });
  });

  it('stores a setting, in the alphabet of the language', async () => {
    const strings = { "abcdefghijklmnopqrstuvwxyz.-_@1234567890!?',&+:/()": 'яю' };
    const { pad, root } = await start('<flow-settings><input name="who"></flow-settings>', { strings });
    await pad('south', 'south', 'south', 'start');
    expect(root.settings.get('who')).to.equal('Яя');
  });

  it('closes when the game moves on', async () => {
    const { pad, flow, isOpen, root, layer } = await start('<input>');
    await pad('south');
    await flow.transition('b');
    expect([isOpen(), root.controller.top.element === layer('b'), layer('b').visit.paused]).to.eql([
      false,
      true,
      false,
    ]);
  });
});

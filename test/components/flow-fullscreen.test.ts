import { expect } from 'chai';
import '../../components/index.js';
import { focusedText, mount, nextTask, stage, substage, until } from '../support/page.js';
import { click, press } from '../support/player.js';

async function start() {
  const page = await mount(
    stage('a', '<flow-menu><flow-fullscreen></flow-fullscreen><button>Other</button></flow-menu>') +
      substage('p', '<button>Resume</button>'),
  );
  return { ...page, button: () => page.$('flow-fullscreen').shadowRoot.querySelector('button') };
}

describe('flow-fullscreen', () => {
  it('puts the whole root in and out, with its menus in view', async () => {
    const { root, flow, button, $ } = await start();
    await click(button());
    await until(() => button().ariaPressed === 'true');
    expect(document.fullscreenElement).to.equal(root);
    flow.pushSubstage('p');
    const { x, y } = $('[name=p] button').getBoundingClientRect();
    expect(document.elementFromPoint(x + 2, y + 2).textContent).to.equal('Resume');
    expect(getComputedStyle(root).backgroundColor).to.match(/^oklch\(1 /);
    flow.popSubstage();
    await press('Enter');
    await until(() => button().ariaPressed === 'false');
  });

  it('hides when it is refused, and hands on its focus', async () => {
    const { root, button } = await start();
    root.requestFullscreen = () => Promise.reject(new TypeError('Not granted.'));
    await press('Enter');
    await nextTask();
    expect([button(), focusedText()]).to.eql([null, 'Other']);
  });
});

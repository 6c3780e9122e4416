import { expect } from 'chai';
import { mountGame } from '../support/game.js';
import { framed, nextFrame, place, serve, stage, substage, until } from '../support/page.js';
import { click, hideTab, hold, itWith, moveTo, press, release, showTab, wheel } from '../support/player.js';

/** A game in a frame on a tall page. It reports by message, because a sandboxed frame cannot be looked into. */
async function embedded(attributes = '') {
  const page = `<!doctype html><script src="/dist/stageflow.min.js"></script>
    <flow-root name="framed">
      ${stage('game', '<flow-canvas onmousedown="event.preventDefault()"></flow-canvas>', 'pause-menu="pause"')}
      ${substage('pause', '<flow-menu><flow-fullscreen></flow-fullscreen><button data-flow-pop>Resume</button></flow-menu>')}
    </flow-root>
    <script>
      const tell = (news) => parent.postMessage(news, '*');
      const root = document.querySelector('flow-root');
      for (const type of ['enter', 'exit']) addEventListener('flow-' + type, ({ detail }) => tell(type + ' ' + detail.name));
      addEventListener('flow-error', ({ detail }) => tell('error ' + detail.error));
      addEventListener('error', ({ message }) => tell('error ' + message));
      addEventListener('keydown', (event) => {
        if (!event.defaultPrevented) tell(event.code);
        setTimeout(() => event.ctrlKey && tell('cancelled ' + event.defaultPrevented));
      });
      root.ready.then(() => {
        root.settings.set('volume', 0.5);
        tell('volume ' + root.settings.get('volume'));
      });
    </script>`;
  const heard = [];
  onmessage = ({ data }) => typeof data === 'string' && heard.push(data);
  await framed(await serve('game.html', page), attributes);
  place('<p style="height: 5000px; margin: 0">The page goes on.</p>');
  const hears = (news) => until(() => heard.includes(news)).then(() => heard.splice(0));
  return { heard, hears, atStart: await hears('volume 0.5') };
}

describe("in someone else's page", () => {
  it('arrows, Space and the wheel do not scroll it, the engine gets the keys, and shortcuts work', async () => {
    const { hears } = await embedded();
    await click([300, 200]);
    await press('ArrowDown', ' ');
    expect(await hears('Space')).to.eql(['ArrowDown', 'Space']);
    await moveTo([300, 200]);
    await wheel(300);
    await hold('Control');
    await press('a');
    await release('Control');
    expect(await hears('KeyA').then((news) => [...news])).not.to.include('cancelled true');
    for (let i = 0; i < 20; i++) await nextFrame();
    expect(window.scrollY).to.equal(0);
  });

  it('a click on the game brings the keyboard back, though its canvas cancels mouse-down', async () => {
    const { hears } = await embedded();
    await click([300, 200]);
    await click([700, 500]);
    await hears('enter pause');
    await click([20, 20]);
    await press('Escape');
    await hears('exit pause');
    await click([300, 200]);
    await press('x');
    expect(await hears('KeyX')).to.eql(['KeyX']);
  });

  it('runs in a sandbox with no storage, no pads and no fullscreen', async () => {
    const { hears, atStart } = await embedded(
      `sandbox="allow-scripts" allow="gamepad 'none'; fullscreen 'none'"`,
    );
    expect(atStart).to.eql(['enter game', 'volume 0.5']);
    await click([300, 200]);
    // With no fullscreen button, Resume is the first item.
    await press('Escape', 'Enter');
    expect(await hears('exit pause')).to.eql(['enter pause', 'exit pause']);
  });
});

describe('the released recipe for game portals', () => {
  async function portal() {
    const page = await mountGame('', { initial: 'title' });
    const calls = [];
    const { reportPlay } = await import('../package/released/report-play.js');
    reportPlay(page.root, 'game', {
      gameplayStart: () => calls.push('start'),
      gameplayStop: () => calls.push('stop'),
    });
    return { ...page, calls };
  }

  it('alternates start and stop, with nothing during an ad', async () => {
    const { flow, calls } = await portal();
    const after = (act) => (act(), calls.splice(0).join());
    expect(after(() => flow.transition('game'))).to.equal('start');
    expect(after(() => flow.pushSubstage('pause'))).to.equal('stop');
    expect(after(() => flow.popSubstage())).to.equal('start');
    expect(after(() => flow.restart())).to.equal('stop,start');
    expect(after(() => flow.pause('ad'))).to.equal('stop');
    expect(
      after(() => [
        flow.pushSubstage('pause'),
        flow.popSubstage(),
        flow.restart('title'),
        flow.transition('game'),
      ]),
    ).to.equal('');
    expect(after(() => flow.resume('ad'))).to.equal('start');
    expect(after(() => [flow.pushSubstage('pause'), flow.restart('title')])).to.equal('stop');
  });

  itWith('a second tab', 'stops once for a hidden tab', async () => {
    const { flow, calls } = await portal();
    flow.transition('game');
    await hideTab();
    await showTab();
    expect(calls).to.eql(['start', 'stop']);
  });
});

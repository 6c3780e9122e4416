import '../../components/index.js';
import { mount, stage, substage } from './page.js';

/** A game with a pause menu, whose stage logs the actions that its system hears and the jumps that its steps see. */
export async function mountGame(extra = '', properties = {}) {
  const heard = [];
  const seen = { steps: 0, frames: 0 };
  const enter = (_, visit) =>
    visit.add({
      input: ({ action, pressed, device }) =>
        void heard.push(`${pressed ? '+' : '-'}${action}${device === 'keyboard' ? '' : ` ${device}`}`),
      fixedUpdate: () => (seen.steps += Number(visit.input.pressed('jump'))),
      update: () => (seen.frames += Number(visit.input.pressed('jump'))),
    });
  const page = await mount(
    '<flow-action name="jump" keys="Space" pad="south" label="Jump"></flow-action>' +
      stage('game', '<flow-canvas></flow-canvas>', 'pause-menu="pause"') +
      stage(
        'title',
        '<flow-menu><button data-flow-to="game">Play</button><button>Other</button></flow-menu>',
      ) +
      substage(
        'pause',
        '<flow-menu><button data-flow-pop>Resume</button><button data-flow-push="options">Options</button></flow-menu>',
      ) +
      substage(
        'options',
        '<flow-menu><button data-flow-to="title" data-flow-confirm>Quit</button><input></flow-menu>',
      ) +
      extra,
    { hooks: { game: { enter } }, ...properties },
  );
  return { ...page, heard, seen, input: () => page.layer('game').visit.input };
}

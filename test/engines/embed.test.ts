import { compile } from 'watr';
import { conformance, tick } from './conformance.js';

const GAMES = '/test/engines/games';
const binary = compile(await (await fetch(`${GAMES}/program.wat`)).text());
const program = URL.createObjectURL(new Blob([binary], { type: 'application/wasm' }));

for (const name of ['interval', 'frames', 'wasm'])
  conformance(`flow-embed with ${name}.html`, {
    embed: `<flow-embed src="${GAMES}/${name}.html"></flow-embed>`,
    own: (_, embed, probe) =>
      void Object.assign(embed.window, { probe: Object.assign(probe, { program }), tick }),
  });

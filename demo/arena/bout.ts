// Puts a match on a stage: its rules, who controls each fighter, its picture and its sound.
import type { Visit } from 'stageflow';
import { audio } from 'stageflow/audio';
import { Match, type MatchInit, type MatchOptions, type PlayerInput } from 'stageflow/match';
import { hudOf } from './hud.js';
import { lantern, fightersOf, READY_STEPS, shot } from './rules.js';
import { playSound } from './sound.js';
import { IDLE, type Arena, type Bout, type Happening, type Intent } from './types.js';
import { View } from './view.js';

export function startBout(
  visit: Visit,
  init: MatchInit,
  think: (match: Bout) => Intent,
  ending?: MatchOptions<Arena>,
): Bout {
  const match: Bout = new Match<Arena>(
    {
      ...init,
      overrides: { ...init.overrides, freeze: 0, bestCombo: 0 },
      triggers: [
        ...(init.triggers ?? []),
        { when: { event: 'happening' }, do: { call: 'show' }, repeat: true },
      ],
    },
    {
      ...ending,
      scripts: {
        wick: lantern('wick'),
        gale: lantern('gale'),
        moss: lantern('moss'),
        shot,
        show: (_match: Bout, _args: unknown, happening: Happening) => {
          view.show(happening);
          playSound(sound, happening.name);
        },
      },
      step({ state: { globals } }, inputs) {
        const waiting =
          globals.timeLeft !== null && (globals.roundTime ?? 0) - globals.timeLeft < READY_STEPS;
        globals.freeze = Math.max(globals.freeze - 1, 0);
        fightersOf(match).forEach((fighter, i) => {
          const input = inputs[i];
          fighter.intent = waiting ? IDLE : input ? intentOf(input) : think(match);
        });
      },
    },
  );
  const view = new View(visit, match);
  const sound = audio({ volume: 'effects' });
  for (const system of [match, view, sound]) visit.add(system);
  visit.show(hudOf(match));
  return match;
}

function intentOf(input: PlayerInput): Intent {
  const tilt = input.axis('up', 'down');
  return {
    move: input.axis('left', 'right'),
    jump: tilt < -0.5,
    block: tilt > 0.5,
    attack: input.pressed('attack'),
    special: input.pressed('special'),
  };
}

// The character select. Two people each move a cursor, so the stage takes their input itself.
import type { ActionEvent, Stage } from 'stageflow';
import { portrait } from '../arena/figure.js';
import { KINDS, ROSTER, type Kind } from '../arena/roster.js';
import type { Seat } from '../arena/types.js';

interface Cursor extends Omit<Seat, 'kind'> {
  at: number;
  picked: boolean;
}

function card(kind: Kind): HTMLButtonElement {
  const button = document.createElement('button');
  const about = Object.assign(document.createElement('small'), { textContent: ROSTER[kind].about });
  button.append(portrait(kind), ROSTER[kind].name, about);
  return button;
}

export default {
  enter({ mode }, visit) {
    const { element, context } = visit;
    const versus = mode === 'versus';
    const cards = KINDS.map(card);
    const first: Cursor = {
      at: 0,
      picked: false,
      device: versus ? element.closest('flow-root')!.input.device : 'any',
      prefix: '',
    };
    const second: Cursor = { at: cards.length - 1, picked: false, device: null, prefix: '' };
    element.querySelector('.roster')!.append(...cards);
    element.querySelector<HTMLElement>('.join')!.hidden = !versus;

    const show = (): void => {
      for (const [cursor, key, name] of [
        [first, 'p1', '1P'],
        [second, 'p2', versus ? '2P' : 'Foe'],
      ] as const) {
        for (const each of cards) delete each.dataset[key];
        cards[cursor.at]!.dataset[key] = cursor.picked ? `${name} ✓` : name;
      }
    };
    const move = (cursor: Cursor, to: number): void => {
      if (!cursor.picked) cursor.at = (to + cards.length) % cards.length;
      show();
    };
    const pick = (cursor: Cursor): void => {
      cursor.picked = true;
      show();
      if (!versus) cards[second.at]!.focus();
      if (!first.picked || !second.picked) return;
      if (versus && !second.device) Object.assign(second, { device: 'keyboard', prefix: 'p2-' });
      const seats = [first, second].map(({ at, device, prefix }) => ({ kind: KINDS[at], device, prefix }));
      // If the fight does not load, they pick again.
      void visit.transition(mode === 'training' ? 'training' : 'fight', { seats }).then((done) => {
        if (!done) first.picked = second.picked = false;
        show();
      });
    };

    // One cursor follows the menu's own focus: player 1's, and then the one for their opponent.
    cards.forEach((each, i) => {
      visit.on(each, 'focus', () => move(first.picked && !versus ? second : first, i));
      visit.on(each, 'click', () => {
        const cursor = first.picked ? second : first;
        if (cursor === second && second.device) return;
        move(cursor, i);
        pick(cursor);
      });
    });

    // Player 2 is whoever next uses another device, or the second set of keys.
    const input = ({ action, pressed, device }: ActionEvent): boolean => {
      const prefix = action.startsWith('p2-') ? 'p2-' : '';
      const name = action.slice(prefix.length);
      if ((device === first.device && !prefix) || name === 'back') return false;
      if (!second.device) Object.assign(second, { device, prefix });
      if (!pressed || second.picked || device !== second.device || prefix !== second.prefix) return true;
      if (name === 'left' || name === 'right') move(second, second.at + (name === 'left' ? -1 : 1));
      else if (name === 'attack' || name === 'confirm') pick(second);
      context.sounds.play(second.picked ? 'confirm' : 'move');
      return true;
    };
    if (versus) visit.add({ input });
    show();
    cards[0]!.focus();
  },
} satisfies Stage<{ mode: 'computer' | 'versus' | 'training' }>;

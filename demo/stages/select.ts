// One player picks their own lantern, and then their foe's.
import type { Stage } from 'stageflow';
import { cards } from '../arena/cards.js';

export default {
  enter({ mode }, visit) {
    const all = cards();
    let own: HTMLButtonElement | undefined;
    const take = (card?: HTMLButtonElement): void => {
      own = card;
      for (const each of all) each.classList.toggle('own', each === own);
      visit.element.querySelector('h2')!.textContent = own ? 'Pick your foe' : 'Pick your lantern';
    };
    for (const card of all) {
      visit.on(card, 'click', async () => {
        if (!own) return take(card);
        const seats = [
          { pick: own.value, device: 'any' },
          { pick: card.value, device: null },
        ];
        // If the fight does not load, they pick again.
        if (!(await visit.transition(mode === 'training' ? 'training' : 'fight', { seats }))) take();
      });
    }
    visit.element.querySelector('.roster')!.append(...all);
    all[0]!.focus();
  },
} satisfies Stage<{ mode: 'computer' | 'training' }>;

import type { Stage } from 'stageflow';
import { cards } from '../arena/cards.js';

export default {
  enter: (_, { element }) => element.querySelector('flow-seats')!.append(...cards()),
} satisfies Stage;

import { DIRECTIONS, type Bindings, type ControlEvent } from '../../src/shell/element/index.js';
import type { Seating } from './seating.js';

const INTENTS = ['back', ...DIRECTIONS, 'confirm'];

/** Whose press it is, and what they mean by it. The second keyboard seldom has a `confirm` or a `back` of its own. */
export function readPress(
  { device, control, actions }: ControlEvent,
  seating: Seating,
  bindings: Bindings,
): { device: string; intent: string | undefined } {
  const intent = INTENTS.find((name) => actions.includes(name));
  const [first, second] = [seating.find('keyboard'), seating.find('keyboard2')];
  const has = (action: string): boolean => bindings.controls(action, 'keys2').length > 0;
  if (!second) return { device, intent };
  if (device === 'keyboard2')
    return { device, intent: intent ?? (has('confirm') ? undefined : second.picked ? 'back' : 'confirm') };
  if (device !== 'keyboard' || has(intent ?? 'confirm')) return { device, intent };

  // Someone alone has come from a menu with the arrows and Enter; or the second player has nothing but directions.
  const onArrows = bindings.actionsOf('keys2', 'ArrowLeft').length > 0 && control === 'Enter' && !first;
  const onlySteers =
    (!first || first.picked) && bindings.actions.every((action) => INTENTS.includes(action) || !has(action));
  const lends =
    intent === 'back' ? !first : intent === 'confirm' && !second.picked && (onArrows || onlySteers);
  return { device: lends ? 'keyboard2' : device, intent };
}

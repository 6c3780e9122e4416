// The script of the preview's own page: its switches, and its lists of calls and broken rules.
import type { Switches } from './session.js';
import { StandIn } from './stand-in.js';

const MAX_CALLS_SHOWN = 300;

const { portal = 'itch', broken = '[]' } = document.documentElement.dataset;
const frame = document.querySelector('iframe') as HTMLIFrameElement;
// It outlasts a reload, and is apart from the game's own localStorage.
const standIn = new StandIn(portal, {
  getItem: (key) => sessionStorage.getItem(`${portal} ${key}`),
  setItem: (key, value) => sessionStorage.setItem(`${portal} ${key}`, value),
  removeItem: (key) => sessionStorage.removeItem(`${portal} ${key}`),
});
Object.assign(window, { standIn });

standIn.addEventListener('news', (event) => {
  const { call, rule } = (event as CustomEvent<{ call?: string; rule?: string }>).detail;
  const list = document.querySelector(rule ? 'ul' : 'ol') as HTMLElement;
  list.append(Object.assign(document.createElement('li'), { textContent: rule ?? call }));
  if (call && list.childElementCount > MAX_CALLS_SHOWN) list.firstElementChild?.remove();
});
for (const rule of JSON.parse(broken) as string[]) standIn.rule(false, rule);

function shape(value: string): void {
  frame.className = value.includes('/') ? '' : value;
  frame.style.setProperty('--shape', value.includes('/') ? value : '16/9');
}

for (const field of document.querySelectorAll<HTMLInputElement>('aside [name]')) {
  const name = field.name as keyof Switches | 'frame';
  const follow = (): void =>
    name === 'frame'
      ? shape(field.value)
      : standIn.set(name, (field.type === 'checkbox' ? field.checked : field.value) as never);
  (field.parentElement as HTMLElement).hidden = name !== 'frame' && !standIn.portal.switches.includes(name);
  field.addEventListener('change', follow);
  follow();
}
// A portal's own controls leave the keyboard with the game.
document.querySelector('aside')?.addEventListener('mousedown', (event) => {
  if ((event.target as Element).closest('label:has(input),button')) event.preventDefault();
});
document.querySelector('button')?.addEventListener('click', () => (frame.src = '/play/'));
frame.addEventListener('load', () => frame.focus());
frame.src = '/play/';

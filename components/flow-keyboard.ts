import { css, type CSSResultGroup } from '@lit/reactive-element';
import { html, nothing, type TemplateResult } from 'lit/html.js';
import {
  cleanName,
  define,
  deviceKind,
  dispatchKey,
  emit,
  FlowLitElement,
  moveFocus,
  onAbort,
  reportAuthoringError,
  rootOf,
  setState,
  translate,
  type ControlEvent,
  type Joined,
  type Shell,
  type ShellState,
} from '../src/shell/element/index.js';
import { padFamily, padLabel } from './bindings/labels.js';
import './flow-menu.js';
import { isTextField, Typing } from './keyboard/typing.js';

/** A translation of this gives the keys of another alphabet. */
const KEYS = "abcdefghijklmnopqrstuvwxyz.-_@1234567890!?',&+:/()";
const COLUMNS = 10;

/**
 * Keys on screen, for a player with a pad. Put one directly in the root. Confirm on a text field opens it, and it
 * keeps to the field's `maxlength`, `minlength`, `pattern`, `type`, `inputmode` and `autocapitalize`.
 *
 * @tag flow-keyboard
 * @csspart label - The field's label.
 * @csspart text - What has been typed.
 * @csspart status - Why the text cannot be taken yet.
 * @csspart button - Every key. Each is also the part `key`, for a character, or `command`.
 * @cssstate active - It is showing.
 */
export class FlowKeyboard extends FlowLitElement {
  static override readonly observedState: readonly (keyof ShellState)[] = ['strings', 'device'];

  static override styles: CSSResultGroup = css`
    :host {
      position: absolute;
      inset: 0;
      z-index: 2;
      display: flex;
      padding: 0.5em;
      overflow: hidden auto;
      color: var(--flow-text, #f2f4ff);
      background: var(--flow-background, #0b0e1f);
    }
    :host(:not(:state(active))) {
      display: none;
    }
    section {
      display: grid;
      gap: 0.4em;
      width: min(100%, 30em);
      margin: auto;
      grid-template-columns: minmax(0, 1fr);
      text-align: center;
    }
    p {
      min-height: 1.3em;
      margin: 0;
    }
    [part='text'] {
      padding: 0.15em 0.5em;
      border-bottom: 2px solid;
      font-size: 1.4em;
      white-space: pre-wrap;
      overflow-wrap: anywhere;
    }
    [part='text']::after {
      content: '';
      border-inline-start: 2px solid var(--flow-accent, currentColor);
    }
    flow-menu {
      gap: 0.25em;
    }
    .keys {
      display: grid;
      grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
    }
    .commands button {
      flex: auto;
    }
    kbd {
      margin-inline-start: 0.5em;
      padding: 0 0.4em;
      border: 1px solid;
      border-radius: 1em;
      font: inherit;
      font-size: max(0.75em, 12px);
    }
  `;

  /** Kept, because it must uncover the game after it has left the root. */
  #shell: Shell | undefined;
  #typing: Typing | undefined;
  /** Whether the player has turned the case round, for the next letter. */
  #shifted = false;
  #status = '';

  protected override join({ visit, shell, signal }: Joined): void {
    if (visit.kind !== 'lifetime')
      return reportAuthoringError(
        this,
        'It is inside a stage, which it would have to cover. Move it directly into <flow-root>.',
      );
    this.#shell = shell;
    const hear = (event: CustomEvent<ControlEvent>): void => {
      if (!event.defaultPrevented && this.#hear(event.detail, event.composedPath()[0]))
        event.preventDefault();
    };
    visit.on(shell.root, 'flow-input', hear, { signal });
    visit.on(this, 'keydown', (event) => this.#keydown(event), { signal });
    // The game has moved on by itself.
    visit.on(shell.root, 'flow-change', () => this.#close(), { signal });
    onAbort(signal, () => this.#close());
  }

  protected override render(): TemplateResult | typeof nothing {
    const typing = this.#typing;
    if (!typing) return nothing;
    const { field, text, digits } = typing;
    const label = labelOf(field) || translate(this, 'Keyboard');
    const upper = typing.capitalizes !== this.#shifted;
    const typed = Array.from(digits ?? translate(this, KEYS)).flatMap(
      (key) => typing.fit(upper ? key.toUpperCase() : key) ?? [],
    );
    const keys = typed.length ? [...new Set(typed)] : typing.ownKeys;
    const hasCases = keys.some((key) => typing.fit(key.toUpperCase()) !== typing.fit(key.toLowerCase()));
    return html`<section role="dialog" aria-label=${label}>
      <p part="label">${label}</p>
      <p part="text" dir="auto" aria-live="polite">${field.type === 'password' ? '•'.repeat(text.length) : text}</p>
      <flow-menu class="keys">
        ${keys.map((key) => html`<button part="button key" @click=${() => this.#type(key)}>${key}</button>`)}
      </flow-menu>
      <flow-menu class="commands" row>
        ${hasCases ? this.#command('Shift', 'lt') : nothing} ${typing.fit(' ') ? this.#command('Space', 'north') : nothing}
        ${this.#command('Delete', 'west')} ${this.#command('Done', 'start')}
      </flow-menu>
      <p part="status" role="alert">${this.#status}</p>
    </section>`;
  }

  protected override updated(): void {
    const grid = this.renderRoot.querySelector<HTMLElement>('.keys');
    const count = grid?.childElementCount ?? 0;
    grid?.style.setProperty('--columns', String(count > 12 ? Math.max(COLUMNS, Math.ceil(count / 6)) : 5));
  }

  /** By the pad control that is its shortcut. */
  readonly #commands: Record<string, () => unknown> = {
    lt: () => this.#edited((this.#shifted = !this.#shifted)),
    north: () => this.#type(' '),
    west: () => this.#edited(this.#typing?.erase()),
    start: () => this.#done(),
  };

  #command(label: string, control: string): TemplateResult {
    const input = this.shell?.input;
    const pad = input?.pads.get(input.device);
    const glyph =
      pad === undefined
        ? nothing
        : html`<kbd aria-hidden="true">${translate(this, padLabel(control, padFamily(pad)))}</kbd>`;
    return html`<button part="button command" @click=${this.#commands[control]}>${translate(this, label)}${glyph}</button>`;
  }

  #hear({ actions, control, device, pressed, repeat }: ControlEvent, target: unknown): boolean {
    const kind = deviceKind(device);
    if (!pressed || repeat) return false;
    if (!this.#typing) {
      // A keyboard types for itself, and a touch screen has the system's.
      const opens = actions.includes('confirm') && kind !== 'keyboard' && kind !== 'touch';
      if (!opens || !isTextField(target) || rootOf(target) !== rootOf(this)) return false;
      this.#show(new Typing(target));
      emit(target, 'flow-menu-confirm', null);
      return true;
    }
    if (this.shell?.top?.element !== this || actions.includes('confirm')) return false;
    const command = kind === 'pad' ? this.#commands[control] : undefined;
    if (actions.includes('back')) {
      emit(this, 'flow-menu-back', null);
      this.#close();
    } else if (command) {
      emit(this, 'flow-menu-confirm', null);
      command();
    } else return false;
    return true;
  }

  /** A player may reach for the real keyboard after all. */
  #keydown(event: KeyboardEvent): void {
    const { key, ctrlKey, metaKey } = event;
    if (ctrlKey || metaKey || (key !== 'Backspace' && !/^.$/u.test(key))) return;
    event.preventDefault();
    if (key === 'Backspace') this.#edited(this.#typing?.erase());
    else this.#type(key);
  }

  #type(character: string): void {
    this.#shifted = false;
    this.#edited(this.#typing?.type(character));
  }

  #edited(changed: boolean | undefined): void {
    if (changed) this.#status = '';
    this.requestUpdate();
  }

  #done(): void {
    if (!this.#typing) return;
    const { field, problem } = this.#typing;
    this.#status = problem;
    this.requestUpdate();
    if (problem) return;
    this.#close();
    // Where no button sends the text, Enter does, and a pad has none.
    const hasButton = [...(field.form?.querySelectorAll<HTMLButtonElement>('button,input') ?? [])].some(
      ({ type }) => type === 'submit',
    );
    if (hasButton || field.type === 'textarea') return;
    for (const type of ['keydown', 'keyup'] as const)
      dispatchKey(field, type, { key: 'Enter', code: 'Enter', keyCode: 13 });
  }

  #close(): void {
    const typing = this.#typing;
    if (!typing) return;
    this.#show(undefined);
    typing.finish();
  }

  #show(typing: Typing | undefined): void {
    const shell = this.#shell;
    [this.#typing, this.#shifted, this.#status] = [typing, false, ''];
    setState(this, 'active', !!typing);
    this.requestUpdate();
    this.performUpdate();
    if (!typing) return shell?.uncover(this);
    shell?.cover(this, 'keyboard');
    moveFocus(this.renderRoot.querySelector('button') as Element);
  }
}

function labelOf(field: Typing['field']): string {
  const [label] = field.labels ?? [];
  const words = [...(label?.childNodes ?? [])]
    .filter((node) => !node.contains(field))
    .map((node) => node.textContent);
  return field.ariaLabel || cleanName(words.join('')) || field.placeholder;
}

define('flow-keyboard', FlowKeyboard);

declare global {
  interface HTMLElementTagNameMap {
    'flow-keyboard': FlowKeyboard;
  }
}

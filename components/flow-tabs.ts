import { css, type CSSResultGroup, type PropertyDeclarations } from '@lit/reactive-element';
import { html, nothing, render, type TemplateResult } from 'lit/html.js';
import {
  BUILT_IN_ACTIONS,
  closest,
  define,
  deviceKind,
  emit,
  encloses,
  findControl,
  focusedElement,
  isUsable,
  moveFocus,
  onAbort,
  reportAuthoringError,
  scrollText,
  translate,
  withRole,
  type ControlEvent,
  type Joined,
  type ShellState,
} from '../src/shell/element/index.js';
import { keyLabel, padFamily, padLabel, readKeyLayout, type KeyLayout } from './bindings/labels.js';
import { FlowMenu } from './flow-menu.js';

/** The controls that go to the tab on the left, and on the right. */
const KEYS = ['KeyQ', 'KeyE'] as const;
const SHOULDERS = ['lb', 'rb'] as const;

/** The tabs that each stage was left on. */
const lastTabs = new WeakMap<Element, (number | undefined)[]>();

/**
 * Shows one of its `<section aria-label>` children at a time, under a row of tabs. It is a menu over all that is in it.
 * The shoulder buttons, and Q and E, switch tabs; so do left and right on the row.
 *
 * @tag flow-tabs
 * @attr {number} selected - The section that shows, counted from 0. Default: the first.
 * @slot - The sections. Other children show beneath them all.
 * @fires flow-menu-move - The player switched tabs.
 * @csspart tabs - The row.
 * @csspart tab - Each tab. The one that shows is also the part `selected`.
 * @csspart glyph - The key or button at each end of the row.
 * @csspart panel - The box around the section.
 */
export class FlowTabs extends FlowMenu {
  static override readonly observedState: readonly (keyof ShellState)[] = ['strings', 'device', 'padCount'];
  static override properties: PropertyDeclarations = { selected: { type: Number } };
  // So that no attribute is written on the sections, which a framework may own.
  static override shadowRootOptions: ShadowRootInit = { mode: 'open', slotAssignment: 'manual' };

  static override styles: CSSResultGroup = [
    FlowMenu.styles,
    css`
      :host {
        gap: 0.4em;
        min-height: 0;
        max-width: 100%;
      }
      [part='tabs'] {
        display: flex;
        flex: none;
        gap: 0.5em;
        align-items: center;
        justify-content: center;
        direction: ltr;
      }
      [role='tablist'] {
        display: flex;
        flex-wrap: wrap;
        justify-content: center;
      }
      :host(:dir(rtl)) [role='tablist'] {
        direction: rtl;
      }
      [role='tab'] {
        display: grid;
        place-content: center;
        box-sizing: border-box;
        min-height: 2.1em;
        padding: 0.2em 0.8em;
        border-bottom: 0.15em solid color-mix(in srgb, currentColor 25%, transparent);
        cursor: pointer;
      }
      [aria-selected='true'] {
        border-color: currentColor;
        color: var(--flow-accent, currentColor);
      }
      kbd {
        flex: none;
        padding: 0 0.45em;
        border: 1px solid;
        border-radius: 0.3em;
        font: inherit;
        font-size: max(0.75em, 12px);
      }
      [part='panel'] {
        flex: auto;
        min-height: 0;
        overflow: auto;
        contain: inline-size;
      }
      [part='panel']:focus {
        outline: 2px solid var(--flow-accent, currentColor);
        outline-offset: -2px;
      }
      [data-more-below] {
        mask-image: linear-gradient(to top, transparent, #000 2.2em);
      }
    `,
  ];

  declare selected: number | undefined;

  #layout: KeyLayout | undefined;
  /** The section that `selected` named when it was set. It goes on showing if others come before it. */
  #chosen: { readonly index: number | undefined; readonly section: HTMLElement } | undefined;

  constructor() {
    super();
    // The browser cannot point at a field that does not show. The first that is invalid is the one that it picks.
    this.addEventListener(
      'invalid',
      ({ target }) => {
        const first = (target as HTMLInputElement).form?.querySelector(':invalid:not(fieldset)') ?? target;
        this.#select(this.#sections.find((section) => section.contains(first as Node)));
      },
      true,
    );
  }

  protected override join(joined: Joined): void {
    const { visit, signal } = joined;
    // Before the menu's own listener, which would move focus along the row.
    const hear = (event: CustomEvent<ControlEvent>): void => {
      if (!event.defaultPrevented && this.#hear(event.detail)) event.preventDefault();
    };
    visit.on(visit.element, 'flow-input', hear, { signal });
    super.join(joined);
    if (Number.isNaN(this.selected))
      reportAuthoringError(this, 'Its selected is not a number. Count the sections from 0.');
    if (visit.kind === 'stage') onAbort(signal, this.#remember(visit.element));
    const watcher = new MutationObserver((records) => {
      if (records.some(({ target }) => target === this || target.parentNode === this)) this.requestUpdate();
    });
    watcher.observe(this, { subtree: true, childList: true, attributeFilter: ['aria-label', 'hidden'] });
    onAbort(signal, () => watcher.disconnect());
    for (const section of this.querySelectorAll(':scope > section:not([aria-label],[data-flow-bind])'))
      reportAuthoringError(section, 'It has no name for its tab. Add one, as in aria-label="Sound".');
    if (!this.querySelector(':scope > :is(section,template)'))
      reportAuthoringError(this, 'It has no tabs. Put a <section aria-label="…"> in it for each.');
    void readKeyLayout().then((layout) => {
      this.#layout = layout;
      this.requestUpdate();
    });
  }

  protected override createRenderRoot(): HTMLElement | DocumentFragment {
    const shadow = super.createRenderRoot();
    shadow.lastChild?.remove();
    return shadow;
  }

  protected override updated(): void {
    const { renderRoot } = this;
    const [sections, current] = [this.#sections, this.#current];
    const hadFocus = this.shadowRoot?.activeElement?.role === 'tab';
    // A section that only stands in for a hidden one is not kept.
    const named = this.querySelectorAll(':scope > section')[this.selected ?? 0];
    if (current && current === named) this.#chosen = { index: this.selected, section: current };
    // With no control in it, the panel takes focus itself, so that its text can be scrolled.
    const textOnly = current && !findControl(current, () => true);
    const tabs = sections.map(
      (section, i) => html`<div
        id="tab-${i}"
        part="tab ${section === current ? 'selected' : ''}"
        role="tab"
        tabindex=${section === current ? 0 : -1}
        aria-selected=${section === current}
        aria-controls="panel"
        @click=${() => this.#switchTo(section, true)}
      >${section.ariaLabel}</div>`,
    );
    render(
      html`<div part="tabs">${this.#glyph(0)}<div role="tablist">${tabs}</div>${this.#glyph(1)}</div>
        <div id="panel" part="panel" role="tabpanel" tabindex=${textOnly ? 0 : nothing} aria-labelledby="tab-${sections.indexOf(current as HTMLElement)}"><slot></slot></div>
        <slot></slot>`,
      renderRoot,
    );
    const [inPanel, beneath] = renderRoot.querySelectorAll('slot');
    const others = [...this.childNodes].filter(
      (node): node is Element | Text =>
        node instanceof Text || (node instanceof Element && node.localName !== 'section'),
    );
    inPanel?.assign(...(current ? [current] : []));
    beneath?.assign(...others);
    if (hadFocus) this.#tab?.focus({ preventScroll: true });
  }

  /** A stage remembers its item, which may be on any tab. The result notes the tab for the next visit. */
  #remember(stage: HTMLElement): () => void {
    const place = [...stage.querySelectorAll(this.localName)].indexOf(this);
    const tabs = lastTabs.get(stage) ?? [];
    lastTabs.set(stage, tabs);
    this.selected = tabs[place] ?? this.selected;
    this.performUpdate();
    return () => (tabs[place] = this.selected);
  }

  get #sections(): HTMLElement[] {
    return [...this.querySelectorAll<HTMLElement>(':scope > section:not([hidden])')];
  }

  get #current(): HTMLElement | undefined {
    const all = [...this.querySelectorAll<HTMLElement>(':scope > section')];
    const { index, section } = this.#chosen ?? {};
    const chosen =
      index === this.selected && section?.parentNode === this ? section : all[this.selected ?? 0];
    return chosen && !chosen.hidden ? chosen : this.#sections[0];
  }

  get #tab(): HTMLElement | null {
    return this.renderRoot.querySelector('[aria-selected=true]');
  }

  #glyph(side: 0 | 1): TemplateResult | typeof nothing {
    const input = this.shell?.input;
    const kind = input && deviceKind(input.device);
    if (!input || this.#sections.length < 2 || (kind !== 'keyboard' && kind !== 'pad')) return nothing;
    const label =
      kind === 'pad'
        ? padLabel(SHOULDERS[side], padFamily(input.pads.get(input.device)))
        : keyLabel(KEYS[side], this.#layout);
    return html`<kbd part="glyph" aria-hidden="true">${translate(this, label)}</kbd>`;
  }

  #hear({ control, actions, pressed, repeat }: ControlEvent): boolean {
    const [focused, current] = [this.shadowRoot?.activeElement, this.#current];
    if (
      pressed &&
      focused?.id === 'panel' &&
      actions.some((action) => current && scrollText(current, action))
    )
      return true;
    const onTab = !!this.#tab && focusedElement() === this.#tab;
    const sideways = onTab ? ['left', 'right'].findIndex((action) => actions.includes(action)) : -1;
    // A player who has put a menu's action on one of these gets that.
    const taken = actions.some((action) => BUILT_IN_ACTIONS.includes(action));
    const shortcut = [KEYS, SHOULDERS]
      .map((pair) => pair.indexOf(control as never))
      .find((side) => side >= 0);
    const side = sideways >= 0 ? sideways : !taken && this.#hasShortcuts ? shortcut : undefined;
    if (!pressed || side === undefined) return false;
    const sections = this.#sections;
    const by = (side === 1) === this.matches(':dir(rtl)') ? -1 : 1;
    const next = sections.at((sections.indexOf(this.#current as HTMLElement) + by) % sections.length);
    if (!repeat) this.#switchTo(next, onTab);
    return true;
  }

  /** Of several on a screen, the one that focus is in has them, or else the first. */
  get #hasShortcuts(): boolean {
    const screen = this.shell?.top?.element;
    if (!screen || !encloses(screen, this)) return false;
    const first = withRole(screen, 'menu').find((menu) => menu instanceof FlowTabs && isUsable(menu));
    return (closest(focusedElement(), this.localName) ?? first) === this;
  }

  #switchTo(section: HTMLElement | undefined, focusTab: boolean): void {
    if (!section) return;
    const changes = section !== this.#current;
    this.#select(section);
    const tab = this.#tab as HTMLElement;
    if (focusTab || !findControl(section, moveFocus)) moveFocus(tab);
    if (changes) emit(tab, 'flow-menu-move', null);
  }

  #select(section: HTMLElement | undefined): void {
    if (!section || section === this.#current) return;
    this.selected = [...this.querySelectorAll(':scope > section')].indexOf(section);
    this.#chosen = undefined;
    this.requestUpdate();
    this.performUpdate();
    this.renderRoot.querySelector('#panel')?.scrollTo(0, 0);
  }
}

define('flow-tabs', FlowTabs);

declare global {
  interface HTMLElementTagNameMap {
    'flow-tabs': FlowTabs;
  }
}

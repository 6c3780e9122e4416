import { css, type CSSResultGroup } from '@lit/reactive-element';
import {
  closest,
  define,
  FlowElement,
  onAbort,
  requireStorageName,
  type Joined,
  type Shell,
} from '../src/shell/element/index.js';
import { describeFields, FIELDS, type Field } from './settings/fields.js';
import { SettingView } from './settings/setting-view.js';

type Named = Field | HTMLOutputElement;

const NAMED = `${FIELDS},output[name]`;
/** The attributes that say which setting a field shows, and what it allows. */
const WATCHED = ['name', 'type', 'min', 'max', 'step', 'maxlength', 'pattern', 'multiple'];

/** One stays a password when a "show" button makes it a text field. */
const passwords = new WeakSet<Element>();

/**
 * Binds the named native controls inside it to `root.settings`. Their values in the markup are the defaults, from the
 * moment that the root starts. A `<button type="reset">` restores those of its form, or with none all; and an `<output name>` shows a value.
 *
 * @tag flow-settings
 * @slot - The controls, at any depth.
 */
export class FlowSettings extends FlowElement {
  static override styles: CSSResultGroup = css`
    :host {
      display: contents;
    }
  `;

  /** A game has its defaults before any options screen opens. */
  static override beforeStart(element: Element, { settings }: Shell): void {
    for (const [name, fields] of byName(element.querySelectorAll<Field>(FIELDS)))
      settings.setControl(name, describeFields(fields), element);
  }

  protected override join({ visit, shell: { settings }, signal }: Joined): void {
    requireStorageName(this);
    const views = new Map<string, SettingView>();
    const viewOf = new Map<EventTarget | null, SettingView>();

    /** Takes in the named elements at and beneath some nodes, which have come, gone or changed. */
    const follow = (nodes: readonly Node[]): void => {
      const elements = new Set([...new Set(nodes)].flatMap(namedIn));
      for (const element of elements) if (element.type === 'password') passwords.add(element);
      const changed = new Set<SettingView | undefined>();
      for (const element of elements) {
        changed.add(viewOf.get(element));
        viewOf.get(element)?.elements.delete(element);
        viewOf.delete(element);
      }
      for (const [name, own] of byName(
        [...elements].filter(
          (element) => this.contains(element) && element.matches(NAMED) && !passwords.has(element),
        ),
      )) {
        const view = views.get(name) ?? new SettingView(name, settings);
        views.set(name, view);
        changed.add(view);
        for (const element of own) {
          view.elements.add(element);
          viewOf.set(element, view);
        }
      }
      for (const view of changed) view?.update();
    };
    const reset = (event: Event): void => {
      const button = closest<HTMLButtonElement>(event.composedPath()[0] as Node, '[type=reset]');
      const own = closest(button, this.localName) === this;
      if (!button || event.defaultPrevented || !(own || button.form)) return;
      if (own) event.preventDefault();
      const shown = ({ elements }: SettingView): boolean =>
        [...elements].some(
          ({ localName, form }) => localName !== 'output' && (!button.form || form === button.form),
        );
      for (const view of views.values()) if (shown(view)) view.reset();
    };

    const watcher = new MutationObserver((records) => {
      // Writing an output is a mutation too.
      const real = records.filter(
        ({ type, target }) => type === 'attributes' || target.nodeName !== 'OUTPUT',
      );
      follow(
        real.flatMap(({ target, addedNodes, removedNodes }) => [
          ...addedNodes,
          ...removedNodes,
          ...fieldAround(target),
        ]),
      );
    });
    watcher.observe(this, { subtree: true, childList: true, attributeFilter: WATCHED });
    follow([this]);
    for (const type of ['input', 'change'] as const)
      visit.on(this, type, ({ target }) => viewOf.get(target)?.edited(target as Field, type === 'change'), {
        signal,
      });
    visit.on(this, 'focusout', ({ target }) => viewOf.get(target)?.stopEditing(), { signal });
    visit.on(visit.element, 'click', reset, { signal });
    // A form that is reset from elsewhere goes on showing what the game has.
    const showAll = (): void => views.forEach((view) => view.stopEditing());
    visit.on(visit.element, 'reset', () => visit.after(0, showAll), { signal });
    onAbort(signal, () => {
      watcher.disconnect();
      for (const view of views.values()) view.stop();
    });
  }
}

function byName<Kind extends Named>(elements: Iterable<Kind>): Map<string, Kind[]> {
  const groups = new Map<string, Kind[]>();
  for (const element of elements) {
    const name = element.name.trim();
    if (name && !groups.get(name)?.push(element)) groups.set(name, [element]);
  }
  return groups;
}

function namedIn(node: Node): Named[] {
  if (!(node instanceof Element)) return [];
  return [
    ...(/^(input|select|textarea|output)$/.test(node.localName) ? [node as Named] : []),
    ...node.querySelectorAll<Named>('input,select,textarea,output'),
  ];
}

/** An option that comes or goes changes its list. */
function fieldAround(node: Node): Node[] {
  const field = closest(node, 'input,select,textarea,output');
  return field ? [field] : [];
}

define('flow-settings', FlowSettings);

declare global {
  interface HTMLElementTagNameMap {
    'flow-settings': FlowSettings;
  }
}

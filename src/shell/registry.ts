import type { Flow } from '../flow/flow.js';
import type { Stage } from '../flow/types.js';
import type { Visit } from '../flow/visit.js';
import { cleanName } from './attributes.js';
import { CONFIRM, confirmContent } from './confirm.js';
import { preload, stageOf } from './hooks.js';
import { stillnessOf } from './layer.js';
import type { AnyLayer } from './layer-element.js';
import { checked, complain, mistake } from './mistakes.js';
import { closest, LAYERS, rootOf } from './tree.js';

/** The kit's elements that are left open by a self-closing tag, and then hide what follows them. */
const SWALLOWERS = `${LAYERS},flow-loading,flow-touch,flow-canvas`;

/** Finds a root's stage and substage elements, and adds them to its flow by name. */
export class Registry {
  readonly #root: HTMLElement;
  readonly #flow: Flow;
  readonly #seen = new WeakSet<Element>();
  /** By tag and name. */
  readonly #elements = new Map<string, AnyLayer>();
  /** Elements that the registry added itself, for the confirm dialog and for stages added by script. */
  readonly #made = new Set<AnyLayer>();
  /** The first stage in the markup. */
  first: string | undefined;

  constructor(root: HTMLElement, flow: Flow) {
    this.#root = root;
    this.#flow = flow;
  }

  /** Takes in the elements that are new since the last scan. */
  scan(): void {
    const root = this.#root;
    for (const element of root.querySelectorAll<AnyLayer>(LAYERS)) {
      if (this.#seen.has(element) || rootOf(element) !== root) continue;
      this.#seen.add(element);
      this.#unnest(element);
      this.#register(element);
    }
    if (!this.#flow.machine.substages.get(CONFIRM)) this.#add('flow-substage', CONFIRM);
  }

  /** The stage of that name, or else the substage. */
  named(name: string): AnyLayer | undefined {
    return this.#find('flow-stage', name) ?? this.#find('flow-substage', name);
  }

  elementFor({ kind, name }: Visit): AnyLayer {
    const tag = `flow-${kind}`;
    const element = this.#find(tag, name) ?? this.#make(tag, name);
    if (name === CONFIRM && this.#made.has(element)) {
      // Written on each entry, because the language may have changed.
      element.querySelector('template')?.content.replaceChildren(confirmContent(this.#root));
    }
    return element;
  }

  /** Removes the elements that the registry added. */
  dispose(): void {
    for (const element of this.#made) element.remove();
  }

  #find(tag: string, name: string): AnyLayer | undefined {
    const element = this.#elements.get(`${tag} ${name}`);
    return element && this.#root.contains(element) ? element : undefined;
  }

  #make(tag: string, name: string): AnyLayer {
    const element = document.createElement(tag) as AnyLayer;
    element.name = name;
    element.append(document.createElement('template'));
    this.#seen.add(element);
    this.#made.add(element);
    this.#elements.set(`${tag} ${name}`, element);
    this.#root.append(element);
    return element;
  }

  #unnest(element: AnyLayer): void {
    const outer = closest(element.parentElement, SWALLOWERS);
    if (!outer || !this.#root.contains(outer)) return;
    const tag = outer.localName;
    complain(
      element,
      `It is inside another element of the kit. HTML has no self-closing tags: end that one with </${tag}>.`,
    );
    const swallowed: Element[] = [];
    for (let next: Element | null = element; next; next = next.nextElementSibling) swallowed.push(next);
    outer.after(...swallowed);
  }

  #register(element: AnyLayer): void {
    const tag = element.localName;
    const name = cleanName(element.name);
    if (!name) return complain(element, 'It has no name. Add one, as in name="title".');
    const key = `${tag} ${name}`;
    const holder = this.#find(tag, name);
    if (holder && !this.#made.has(holder)) {
      return complain(
        element,
        `An earlier <${tag}> has this name, so this one is ignored. Rename one of them.`,
      );
    }
    // A framework may replace an element, and the flow then knows its name already.
    const known = this.#elements.has(key) || (name === CONFIRM && this.#flow.machine.substages.get(name));
    if (!known && !checked(element, () => this.#add(tag, name))) return;
    this.#elements.set(key, element);
    stillnessOf(element);
    if (tag === 'flow-stage') this.first ??= name;
    if (element.preload) void preload(element);
  }

  #add(tag: string, name: string): unknown {
    const source = (): Stage | PromiseLike<Stage> => {
      const element = this.#find(tag, name);
      if (element) return stageOf(element);
      if (name === CONFIRM) return {};
      throw mistake(
        this.#root,
        `Its <${tag} name="${name}"> has been removed. Put it back before entering it.`,
      );
    };
    return tag === 'flow-stage' ? this.#flow.addStage(name, source) : this.#flow.addSubstage(name, source);
  }
}

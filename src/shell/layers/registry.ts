import type { Catalog } from '../../flow/catalog.js';
import { andThen } from '../../flow/maybe-async.js';
import type { Stage } from '../../flow/types.js';
import type { Visit } from '../../flow/visit.js';
import { authoringError, catchAndReport, reportAuthoringError } from '../element/errors.js';
import type { Shell } from '../element/shell.js';
import { parentOf, rootOf } from '../element/tree.js';
import { cleanName } from '../markup/attributes.js';
import {
  duplicateName,
  holdsNoLayers,
  layerKind,
  LAYERS,
  missingName,
  nestedLayer,
  type LayerKind,
} from '../markup/rules.js';
import { preload, stageOf } from './hooks.js';
import type { AnyLayer } from './layer-element.js';
import { LayerMotion } from './layer-motion.js';

/** One name of the flow's, and what stands for it. */
interface Entry {
  /** The elements that have the name. The first counts, and the next takes over if it goes. */
  elements: AnyLayer[];
  /** What is entered while there are none. */
  fallback?: Stage;
}

/** Keeps the flow's names in step with a root's stage and substage elements. */
export class Registry {
  readonly #shell: Shell;
  readonly #entries = { stage: new Map<string, Entry>(), substage: new Map<string, Entry>() };
  /** The name of each of the root's layer elements, as last seen. */
  readonly #names = new Map<AnyLayer, string>();
  /** Elements that came, went or were renamed since the last review, and the names that they had. */
  readonly #changed = new Map<AnyLayer, string | undefined>();
  /** Elements made for names that the markup does not have, by kind and name. */
  readonly #generated = new Map<string, AnyLayer>();
  /** Which element each entry's hooks came from. Its name may have changed by the time that they have loaded. */
  readonly #origins = new WeakMap<Stage, AnyLayer>();
  #onReview: ((renamed: ReadonlyMap<string | undefined, string>) => void) | undefined;

  constructor(shell: Shell) {
    this.#shell = shell;
  }

  /** The name of the first stage in the markup. */
  get first(): string | undefined {
    for (const element of this.#shell.root.querySelectorAll<AnyLayer>('flow-stage')) {
      if (this.#names.has(element) && this.nameOf(element)) return this.nameOf(element);
    }
    return undefined;
  }

  /** `onReview` is called after the markup has changed, with each renamed stage's old name and its new. */
  start(onReview: (renamed: ReadonlyMap<string | undefined, string>) => void): void {
    this.#onReview = onReview;
    for (const element of this.#shell.root.querySelectorAll<AnyLayer>(LAYERS)) this.update(element);
    this.#review();
  }

  stop(): void {
    for (const element of this.#generated.values()) element.remove();
  }

  /** Declares a layer that the markup may replace with one of its own. */
  addFallback(name: string, kind: LayerKind, stage: Stage): void {
    if (this.#entries[kind].has(name) || !this.catalog(kind).get(name))
      this.#entry(name, kind).fallback = stage;
  }

  /** Call when a layer element may have come, gone or been renamed. */
  update(element: AnyLayer): void {
    const { root, flow } = this.#shell;
    const kind = kindOf(element);
    const before = this.#names.get(element);
    const name = rootOf(element) === root ? cleanName(element.name) : undefined;
    const generated = this.#generated.get(`${kind} ${name}`) === element;
    if (!this.#onReview || flow.lifetime.over || generated || name === before) return;

    // Frameworks change markup in several steps, and only the result can be wrong.
    if (!this.#changed.size) queueMicrotask(() => this.#review());
    if (!this.#changed.has(element)) this.#changed.set(element, before);
    const left = this.#entries[kind].get(before ?? '');
    if (left) left.elements = left.elements.filter((other) => other !== element);
    if (name === undefined) return void this.#names.delete(element);
    this.#names.set(element, name);
    if (name) catchAndReport(element, () => this.#entry(name, kind).elements.push(element));
    LayerMotion.of(element);
  }

  /** The element that has a name. With no `kind`, a stage comes before a substage. */
  find(name: string, kind?: LayerKind): AnyLayer | undefined {
    if (!kind) return this.find(name, 'stage') ?? this.find(name, 'substage');
    return this.#entries[kind].get(name)?.elements[0] ?? this.#generated.get(`${kind} ${name}`);
  }

  /** The name that leads to an element, if one does. */
  nameOf(element: AnyLayer): string | undefined {
    const name = cleanName(element.name);
    return this.find(name, kindOf(element)) === element ? name : undefined;
  }

  /** Makes an empty one for a layer that a script added. */
  elementFor(visit: Visit): AnyLayer {
    const { name } = visit;
    const kind = visit.kind as LayerKind;
    let element = this.#origins.get(visit.hooks) ?? this.find(name, kind);
    if (!element) {
      element = Object.assign(document.createElement(`flow-${kind}`) as AnyLayer, { name });
      element.append(document.createElement('template'));
      this.#generated.set(`${kind} ${name}`, element);
    }
    if (!element.parentNode && this.#generated.get(`${kind} ${name}`) === element)
      this.#shell.root.append(element);
    return element;
  }

  catalog(kind: LayerKind): Catalog {
    return this.#shell.flow.machine[`${kind}s`];
  }

  /** Throws if a script has taken the name. */
  #entry(name: string, kind: LayerKind): Entry {
    const known = this.#entries[kind].get(name);
    if (known) return known;
    const entry: Entry = { elements: [] };
    this.catalog(kind).add(name, () => {
      const [element] = entry.elements;
      if (element) return andThen(stageOf(element), (stage) => (this.#origins.set(stage, element), stage));
      if (entry.fallback) return entry.fallback;
      throw authoringError(this.#shell.root, `Its <flow-${kind} name="${name}"> has been removed.`);
    });
    this.#entries[kind].set(name, entry);
    return entry;
  }

  #review(): void {
    const changed = [...this.#changed];
    const renamed = new Map<string | undefined, string>();
    this.#changed.clear();
    if (!changed.length || this.#shell.flow.lifetime.over) return;
    for (const [element, before = ''] of changed) {
      const kind = kindOf(element);
      const left = this.#entries[kind].get(before);
      if (left && !left.elements.length && !left.fallback) {
        this.#entries[kind].delete(before);
        this.catalog(kind).remove(before);
      }
      const name = this.#names.get(element);
      if (name === undefined) continue;
      if (kind === 'stage') renamed.set(before, name);
      unnest(element);
      if (!name) reportAuthoringError(element, missingName('title'));
      else if (this.#entries[kind].get(name)?.elements.includes(element, 1))
        reportAuthoringError(element, duplicateName(element.localName));
      else if (element.preload) void preload(element);
    }
    this.#onReview?.(renamed);
  }
}

function kindOf(element: AnyLayer): LayerKind {
  return layerKind(element.localName) as LayerKind;
}

/** Moves a layer, and what follows it, out of an element that was left open and would hide them. */
function unnest(element: AnyLayer): void {
  for (let outer = parentOf(element); outer && outer !== rootOf(element); outer = parentOf(outer)) {
    if (!holdsNoLayers(outer.localName) || getComputedStyle(outer).display === 'contents') continue;
    reportAuthoringError(element, nestedLayer(outer.localName));
    const swallowed: Element[] = [];
    for (let next: Element | null = element; next; next = next.nextElementSibling) swallowed.push(next);
    return outer.after(...swallowed);
  }
}

import { andThen, isThenable } from '../../flow/maybe-async.js';
import type { Stage } from '../../flow/types.js';
import { authoringError } from '../element/errors.js';
import type { AnyLayer } from './layer-element.js';
import { retrying, sourceAt } from './modules.js';

const HOOKS = ['load', 'enter', 'exit', 'exitToSubstage', 'reenterFromSubstage'] as const;

/** Stages that have been imported, by URL or importing function, so that later entries need not wait. */
const imported = new Map<string, Stage>();
const importedBy = new WeakMap<object, Stage>();

/** The stage object for one entry: the element's hooks, with its attributes. */
export function stageOf(element: AnyLayer): Stage | PromiseLike<Stage> {
  return andThen(hooksOf(element), (hooks) => {
    const stage: Record<string, unknown> = {
      backtracks: element.backtracks || hooks.backtracks,
      live: element.live || hooks.live,
    };
    for (const name of HOOKS) {
      const hook = hooks[name];
      if (hook && typeof hook !== 'function')
        throw authoringError(element, `Its ${name} hook is not a function. Write it as ${name}(…) {…}.`);
      stage[name] = hook?.bind(hooks);
    }
    return stage;
  });
}

/** Fetches a stage's code early. A failure is left for the entry to meet and report. */
export async function preload(element: AnyLayer): Promise<void> {
  await Promise.allSettled([(async () => hooksOf(element))()]);
}

function hooksOf(element: AnyLayer): Stage | PromiseLike<Stage> {
  const { hooks } = element;
  const src = element.src?.trim();
  if (!hooks) return src ? importSource(element, src) : {};
  if (typeof hooks !== 'function' || isClass(hooks)) return unwrap(element, hooks, 'Its hooks');
  const made: unknown = importedBy.get(hooks) ?? hooks();
  if (!isThenable(made)) return unwrap(element, made, 'The result of its hooks function');
  return retrying(element, made, { load: hooks }).then((module) => {
    const stage = unwrap(element, module, 'The module that its hooks function imports');
    if (stage !== module) importedBy.set(hooks, stage);
    return stage;
  });
}

function importSource(element: AnyLayer, src: string): Stage | PromiseLike<Stage> {
  const url = new URL(src, document.baseURI).href;
  const source = globalThis.stageflowModules?.[src] ?? sourceAt(url);
  return (
    imported.get(url) ??
    retrying(element, source.load(), source).then(
      (module) => {
        const stage = unwrap(element, module, url);
        imported.set(url, stage);
        return stage;
      },
      (error: unknown) => {
        throw authoringError(
          element,
          `${url} did not load (${String(error)}). Check the path and the module. ` +
            'Bundlers do not follow src: use stageflow/vite, or set hooks = () => import(…).',
          error,
        );
      },
    )
  );
}

/** Takes a stage object, or a module that exports one by default. */
function unwrap(element: AnyLayer, value: unknown, what: string): Stage {
  const module = Object(value) as { default?: unknown; [Symbol.toStringTag]?: string };
  const isModule = 'default' in module || module[Symbol.toStringTag] === 'Module';
  const stage = isModule ? module.default : value;
  if (stage && typeof stage === 'object') return stage;
  const problem = isModule && !stage ? 'has no default export' : 'is not a stage object';
  throw authoringError(
    element,
    `${what} ${problem}. Give it an object such as { enter(data, visit) {…} }, or an instance of your class.`,
  );
}

function isClass(value: object): boolean {
  return Object.getOwnPropertyDescriptor(value, 'prototype')?.writable === false;
}

import { andThen, isThenable } from '../flow/maybe-async.js';
import type { Stage } from '../flow/types.js';
import type { AnyLayer } from './layer-element.js';
import { mistake } from './mistakes.js';

const HOOKS = ['load', 'enter', 'exit', 'exitToSubstage', 'reenterFromSubstage'] as const;

/** Stages that have been imported, by URL or importing function, so that later entries need not wait. */
const imported = new Map<string, Stage>();
const importedBy = new WeakMap<object, Stage>();
const failures = new Map<string, number>();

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
        throw mistake(element, `Its ${name} hook is not a function. Write it as ${name}(…) {…}.`);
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
  if (!hooks) return src ? importSource(element, new URL(src, document.baseURI).href) : {};
  if (typeof hooks !== 'function') return unwrap(element, hooks, 'Its hooks');
  if (isClass(hooks)) return unwrap(element, hooks, 'Its hooks');
  const made: unknown = importedBy.get(hooks) ?? hooks();
  if (!isThenable(made)) return unwrap(element, made, 'The result of its hooks function');
  return made.then((module) => {
    const stage = unwrap(element, module, 'The module that its hooks function imports');
    if (stage !== module) importedBy.set(hooks, stage);
    return stage;
  });
}

function importSource(element: AnyLayer, url: string): Stage | Promise<Stage> {
  const failed = failures.get(url) ?? 0;
  return (
    imported.get(url) ??
    // Browsers remember a failed import by its URL, so a retry needs a new one.
    import(/* @vite-ignore */ /* webpackIgnore: true */ failed ? `${url}#retry-${failed}` : url).then(
      (module: unknown) => {
        const stage = unwrap(element, module, url);
        imported.set(url, stage);
        return stage;
      },
      (error: unknown) => {
        failures.set(url, failed + 1);
        throw mistake(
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
  throw mistake(
    element,
    `${what} ${problem}. Give it an object such as { enter(data, visit) {…} }, or an instance of your class.`,
  );
}

function isClass(value: object): boolean {
  return Object.getOwnPropertyDescriptor(value, 'prototype')?.writable === false;
}

import type { Visit } from '../../flow/visit.js';
import type { Shell } from '../element/shell.js';
import type { LayerKind } from '../markup/rules.js';
import type { AnyLayer } from './layer-element.js';
import type { Registry } from './registry.js';

/** The pause reason of a flow whose stage has lost its element, until it is in another. */
const REMOVED = 'stage-removed';

/**
 * Starts the registry, and keeps the open layers, the history and a load in line with markup that changes under them.
 * `onLoadGone` is called when what the player was waiting for is no longer declared.
 */
export function followMarkup(shell: Shell, registry: Registry, onLoadGone: () => void): void {
  const { flow } = shell;
  const { machine } = flow;
  /** Whether a layer may be, or be about to be, in an element that no longer has its name. */
  let unsettled = false;
  let lostFirstStage = false;

  const reopen = (visit: Visit): void => {
    const { name, data, answer } = visit;
    const replaced = registry.find(name, 'substage');
    visit.answer = undefined;
    void visit.popSubstage().then(async (popped) => {
      const value = popped && replaced ? await flow.ask(name, data) : undefined;
      answer?.(value);
    });
  };

  const check = (): void => {
    // A stage that is on its way takes over, unless its load fails and nothing offers a Retry.
    const waiting = !!flow.snapshot.loading || (!!shell.loading && !shell.top?.visit);
    unsettled = waiting;
    for (const visit of shell.visits) {
      const { name, data } = visit;
      const kind = visit.kind as LayerKind;
      const newName = registry.nameOf(visit.element as AnyLayer);
      if (visit.over) unsettled = true;
      else if (newName) {
        Object.assign(visit, { name: newName });
        Object.assign(registry.catalog(kind).get(newName) ?? {}, { lastData: data });
        machine.setPause(visit);
      } else if (kind === 'substage') reopen(visit);
      else {
        const next = registry.find(name, kind) ? name : registry.first;
        machine.setPause(visit, REMOVED);
        visit.defer(() => machine.setPause(visit));
        if (next && !waiting) void flow.restart(next);
      }
    }
    if (lostFirstStage && !flow.stage && !waiting && registry.first) void flow.transition(registry.first);
    machine.publish();
  };

  registry.start((renamed) => {
    const { history } = machine.stack;
    const moved = history.splice(0).map(({ name, data }) => ({ name: renamed.get(name) ?? name, data }));
    history.push(...moved.filter(({ name }) => machine.stages.get(name)));
    const { name = '', failed } = shell.loading ?? {};
    const declared = machine.stages.get(name) ?? machine.substages.get(name);
    if (name && !declared && (failed || !renamed.has(name))) {
      lostFirstStage = !flow.stage;
      onLoadGone();
    }
    check();
  });

  const checkAgain = (): void => {
    if (unsettled) queueMicrotask(check);
    unsettled = false;
  };
  shell.subscribe('loading', checkAgain);
  flow.lifetime.on(shell.root, 'flow-change', checkAgain);
}

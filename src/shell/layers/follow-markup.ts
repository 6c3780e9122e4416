import type { Shell } from '../element/shell.js';
import type { LayerKind } from '../markup/rules.js';
import type { AnyLayer } from './layer-element.js';
import type { Registry } from './registry.js';

/** The pause reason of a flow whose stage has lost its element, until it is in another. */
const REMOVED = 'stage-removed';

/** Brings the open layers, the history and a load in line with markup that has changed under them. */
export function followMarkup(
  { flow, visits }: Shell,
  registry: Registry,
  renamed: ReadonlyMap<string | undefined, string>,
): void {
  const { machine } = flow;
  const { history } = machine.stack;
  const known = (name: string): boolean => !!(machine.stages.get(name) ?? machine.substages.get(name));
  const moved = history.splice(0).map(({ name, data }) => ({ name: renamed.get(name) ?? name, data }));
  history.push(...moved.filter(({ name }) => machine.stages.get(name)));
  if (flow.snapshot.loading && !known(flow.snapshot.loading.name)) flow.cancelLoad();

  for (const visit of visits) {
    if (visit.over) continue;
    const { name, data } = visit;
    const kind = visit.kind as LayerKind;
    const newName = registry.nameOf(visit.element as AnyLayer);
    const replaced = registry.find(name, kind);
    if (newName) {
      Object.assign(visit, { name: newName });
      Object.assign(registry.catalog(kind).get(newName) ?? {}, { lastData: data });
    } else if (kind === 'substage') {
      void visit.popSubstage().then((popped) => popped && replaced && flow.pushSubstage(name, data));
    } else {
      const next = replaced ? name : registry.first;
      machine.setPause(visit, REMOVED);
      visit.defer(() => machine.setPause(visit));
      if (next) void flow.restart(next);
    }
  }
  machine.publish();
}

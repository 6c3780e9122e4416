import { cleanName, parseJson, parseNames } from './attributes.js';
import { checked, complain } from './mistakes.js';
import type { Session } from './session.js';

const MAX_URL_DATA = 64_000;

interface Start {
  readonly name: string;
  readonly data: unknown;
}

/** Where the flow begins: as the URL says if it may, else at `initial`, else at the first stage. */
export function firstStage(session: Session): Start | undefined {
  const { root, registry } = session;
  const fromUrl = checked(root, () => startInUrl(session));
  if (fromUrl) return fromUrl;

  const name =
    (root.initial && checked(root, () => known(session, cleanName(root.initial)))) || registry.first;
  if (!name) {
    complain(root, 'It has no stage to start. Put a <flow-stage name="…"> inside it.');
    return undefined;
  }
  const written = root.getAttribute('initial-data');
  return { name, data: root.initialData ?? checked(root, () => parseJson(written, 'initial-data')) };
}

function startInUrl(session: Session): Start | undefined {
  const { root, flow } = session;
  if (typeof root.urlStart !== 'string') return undefined;
  const allowed = parseNames(root.urlStart, (name) => !!flow.machine.stages.get(name)).filter((name) =>
    checked(root, () => known(session, name)),
  );
  const parameters = new URLSearchParams(location.search);
  const name = cleanName(parameters.get('stage'));
  if (!name) return undefined;
  if (!allowed.includes(name)) {
    throw new Error(`The URL asks for the stage "${name.slice(0, 100)}". Add it to url-start to allow that.`);
  }
  const data = parameters.get('data') ?? '';
  if (new Blob([data]).size > MAX_URL_DATA) {
    throw new RangeError(
      "The URL's ?data= is over 64 kB. Pass a key there, and fetch the rest in the stage's load.",
    );
  }
  return { name, data: parseJson(data, "The URL's ?data=") };
}

function known({ flow }: Session, name: string): string {
  const { stages, substages } = flow.machine;
  if (!stages.get(name)) throw stages.unknown(name, substages);
  return name;
}

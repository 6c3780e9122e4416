import { catchAndReport, reportAuthoringError } from '../element/errors.js';
import type { Shell } from '../element/shell.js';
import { cleanName, parseJson, parseNames } from '../markup/attributes.js';

const MAX_URL_DATA = 64_000;

interface Start {
  readonly name: string;
  readonly data: unknown;
}

/** Where the flow begins: as the URL says if it may, else at `initial`, else at the first stage. */
export function firstStage(shell: Shell, firstInMarkup: string | undefined): Start | undefined {
  const { root } = shell;
  const fromUrl = catchAndReport(root, () => startInUrl(shell));
  if (fromUrl) return fromUrl;

  const name =
    (root.initial && catchAndReport(root, () => known(shell, cleanName(root.initial)))) || firstInMarkup;
  if (!name) {
    reportAuthoringError(root, 'It has no stage to start. Put a <flow-stage name="…"> inside it.');
    return undefined;
  }
  const written = root.getAttribute('initial-data');
  return { name, data: root.initialData ?? catchAndReport(root, () => parseJson(written, 'initial-data')) };
}

function startInUrl(shell: Shell): Start | undefined {
  const { root, flow } = shell;
  if (typeof root.urlStart !== 'string') return undefined;
  const allowed = parseNames(root.urlStart, (name) => !!flow.machine.stages.get(name)).filter((name) =>
    catchAndReport(root, () => known(shell, name)),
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

function known({ flow }: Shell, name: string): string {
  const { stages, substages } = flow.machine;
  if (!stages.get(name)) throw stages.unknown(name, substages);
  return name;
}

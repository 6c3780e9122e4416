import { suggest } from '../../flow/suggest.js';
import { parseNames } from '../markup/attributes.js';
import { reportAuthoringError } from './errors.js';
import { rootOf } from './tree.js';

/** Reads a `volume` attribute, and reports a name that can be no setting's, since the sound would then ignore the player. */
export function parseVolume(element: Element, text: string | undefined): string[] {
  const settings = rootOf(element)?.settings;
  const declared = settings?.declared.filter((name) => name !== 'lang') ?? [];
  const names = parseNames(text);
  for (const name of names) {
    if (/^[!\d.]/.test(name))
      reportAuthoringError(
        element,
        `Its volume cannot be "${name}". Name a setting that is from 0 to 1, or true for on.`,
      );
    else if (declared.length && settings?.peek(name) === undefined && !declared.includes(name))
      reportAuthoringError(
        element,
        `No control sets its volume, "${name}". ${suggest(name, declared)} Or call root.settings.setDefault().`,
      );
  }
  return names;
}

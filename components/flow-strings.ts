import { css, type CSSResultGroup, type PropertyDeclarations } from '@lit/reactive-element';
import {
  catchAndReport,
  define,
  FlowElement,
  onAbort,
  reportAuthoringError,
  type Joined,
  type Strings,
} from '../src/shell/element/index.js';
import { Languages } from './strings/languages.js';
import { parseLang } from './strings/locales.js';
import { fetchText, parseStrings } from './strings/read-strings.js';

const FETCH_LIMIT_MS = 60_000;

/**
 * One language of the game, as JSON that is keyed by the source text. Put it directly in the root.
 * The setting `lang` chooses among them; until the player has, the root's `language` or else the browser does.
 *
 * @tag flow-strings
 * @attr {string} lang - The language, as a tag such as `fr` or `pt-BR`.
 * @attr {string} src - The JSON file. It is fetched only when its language is chosen.
 * @slot - In place of `src`, a `<script type="application/json">`.
 */
export class FlowStrings extends FlowElement {
  static override properties: PropertyDeclarations = { src: {} };

  // Not `none`: an element left open by a self-closing tag holds all that follows it.
  static override styles: CSSResultGroup = css`
    :host {
      display: contents;
    }
  `;

  declare src: string | undefined;

  protected override join({ visit, shell, signal }: Joined): void {
    const report = (problem: unknown): void => reportAuthoringError(this, problem);
    if (visit.kind !== 'lifetime')
      return report('It is inside a stage, and is needed before any. Move it directly into <flow-root>.');
    const locale = catchAndReport(this, () => parseLang(this.lang));
    if (!locale) return;

    let loading: Promise<void> | undefined;
    const read = async (): Promise<void> => {
      try {
        translation.strings = parseStrings(await this.#text(signal), report);
      } catch (error) {
        if (!signal.aborted) report(error);
      }
      loading = undefined;
    };
    const translation = {
      locale,
      strings: undefined as Strings | undefined,
      load: (): Promise<void> => (loading ??= read()),
    };
    onAbort(signal, Languages.of(shell).add(translation));
  }

  async #text(signal: AbortSignal): Promise<string> {
    const src = this.src?.trim();
    const script = this.querySelector(':scope > script');
    if (src) return fetchText(src, AbortSignal.any([signal, AbortSignal.timeout(FETCH_LIMIT_MS)]));
    if (script) return script.textContent;
    throw new Error('It has no strings. Give it a src, or a <script type="application/json"> inside it.');
  }
}

define('flow-strings', FlowStrings);

declare global {
  interface HTMLElementTagNameMap {
    'flow-strings': FlowStrings;
  }
}

import type { Stop } from '../../src/flow/index.js';
import { closest, type Shell, type Strings } from '../../src/shell/element/index.js';
import { bestOf, directionOf, likeness, localeOf, serves } from './locales.js';
import { PageText } from './page-text.js';

/** One file of strings. */
export interface Translation {
  readonly locale: Intl.Locale;
  /** Its strings, once they have been read. */
  readonly strings: Strings | undefined;
  /** Reads them, or tries again. It never rejects. */
  load(): Promise<void>;
}

/** Stands in for the loading screen's one word until it can be translated. */
const WORDLESS: Strings = { 'Loading…': '…' };

const ofRoot = new WeakMap<Element, Languages>();

/** Chooses among a root's translations, and puts the root in that language. */
export class Languages {
  static of(shell: Shell): Languages {
    const last = ofRoot.get(shell.root);
    const languages = last && last.#shell === shell ? last : new Languages(shell, last);
    ofRoot.set(shell.root, languages);
    return languages;
  }

  readonly #shell: Shell;
  readonly #translations = new Set<Translation>();
  readonly #text: PageText;
  /** What the markup is written in. */
  readonly #source: Intl.Locale;
  readonly #sourceDirection: string;
  /** What the game itself has set as `root.strings`. It shows where a translation has nothing. */
  #own: Strings | undefined;
  #written: Strings | undefined;
  /** Whether a language has been settled on. Until then no text shows. */
  #settled = false;
  /** Counts the choices, so that a file which comes late is not shown over a later one. */
  #turn = 0;
  #due = false;

  /** `last` is from before the root quit, and knows what the root was like untranslated. */
  constructor(shell: Shell, last: Languages | undefined) {
    const { root, flow } = (this.#shell = shell);
    const { lifetime } = flow;
    this.#source = last
      ? last.#source
      : (localeOf(closest(root, '[lang]')?.lang ?? '') ?? new Intl.Locale('en'));
    this.#sourceDirection = last ? last.#sourceDirection : getComputedStyle(root).direction;
    this.#written = root.strings;
    this.#own = last && last.#written === root.strings ? last.#own : root.strings;
    this.#text = new PageText(shell);
    // A canvas takes its text's direction from CSS, and the game was drawn for this one.
    root.style.setProperty('--flow-source-direction', this.#sourceDirection);
    shell.subscribe('strings', (strings) => {
      if (strings === this.#written) return;
      this.#own = this.#written = strings;
      this.#chooseSoon();
    });
    shell.subscribe('defaultLanguage', this.#chooseSoon);
    shell.subscribe('language', this.#chooseSoon);
    // The start has given up waiting.
    flow.subscribe(({ stage }) => stage && !this.#settled && this.#show(this.#source, []));
    lifetime.on(window, 'online', this.#chooseSoon);
    lifetime.defer(() => this.#turn++);
  }

  /** The result takes it away again. */
  add(translation: Translation): Stop {
    this.#translations.add(translation);
    this.#chooseSoon();
    return () => this.#translations.delete(translation) && this.#chooseSoon();
  }

  /** Once all of the root's translations have been added, and the setting has its new value. */
  readonly #chooseSoon = (): void => {
    if (this.#due) return;
    this.#due = true;
    this.#shell.delayStart(Promise.resolve().then(() => this.#choose()));
  };

  async #choose(): Promise<void> {
    const { root, settings, flow } = this.#shell;
    if (flow.lifetime.over) return;
    // The markup's language is offered under its plain name, which is what a list of languages has.
    const plain = new Intl.Locale(this.#source.language);
    const offered = [...this.#translations].map(({ locale }) => locale);
    offered.push(likeness(plain, this.#source) ? plain : this.#source);
    const preferred = bestOf(root.language ? [root.language] : navigator.languages, offered) ?? plain;
    settings.setDefault('lang', preferred.baseName);
    this.#due = false;

    const turn = ++this.#turn;
    const locale = bestOf([settings.get('lang')], offered) ?? preferred;
    // A region's own strings go over those of its language.
    const used = [...this.#translations]
      .filter((translation) => serves(translation.locale, locale))
      .sort((a, b) => likeness(locale, a.locale) - likeness(locale, b.locale));
    const loads = used.flatMap((translation) => (translation.strings ? [] : translation.load()));
    if (loads.length) {
      if (!flow.stage) this.#blank();
      await Promise.all(loads);
    }
    if (turn !== this.#turn) return;
    const tables = used.flatMap(({ strings }) => (strings ? [strings] : []));
    this.#show(tables.length ? locale : this.#source, tables);
  }

  #blank(): void {
    this.#settled = false;
    this.#written = { ...this.#own, ...WORDLESS };
    this.#shell.root.strings = this.#written;
    this.#text.show(true);
  }

  #show(locale: Intl.Locale, tables: Strings[]): void {
    const { root } = this.#shell;
    this.#settled = true;
    root.lang = locale.baseName;
    root.dir = locale === this.#source ? this.#sourceDirection : directionOf(locale);
    this.#written = tables.length ? (Object.assign({}, this.#own, ...tables) as Strings) : this.#own;
    root.strings = this.#written;
    this.#text.show(false);
  }
}

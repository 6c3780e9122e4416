const PASSWORDS = 'input:is([type=password],[autocomplete$=-password])';

/** What has been typed into a root's password fields, so that it can be kept out of what the devtools store. */
export class Passwords {
  readonly #names = new Set<string>();
  /** By field, because half of a password must not count as one. */
  readonly #values = new Map<EventTarget, string>();

  constructor(root: HTMLElement, signal: AbortSignal) {
    const note = (field: EventTarget | undefined): void => {
      if (!(field instanceof HTMLInputElement) || !(this.#values.has(field) || field.matches(PASSWORDS)))
        return;
      if (field.name) this.#names.add(field.name);
      if (field.value) this.#values.set(field, field.value);
    };
    root.addEventListener('input', (event) => note(event.composedPath()[0]), { signal, capture: true });
    root.addEventListener('flow-before-change', () => root.querySelectorAll(PASSWORDS).forEach(note), {
      signal,
    });
  }

  /** For `JSON.stringify`: leaves out each by its field's name, and by its value wherever code has put that. */
  readonly replacer = (key: string, value: unknown): unknown =>
    this.#names.has(key) || [...this.#values.values()].includes(value as string) ? undefined : value;
}

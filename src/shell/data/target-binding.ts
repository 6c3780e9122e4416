import type { Target } from '../markup/bind-targets.js';
import type { Path } from '../markup/bindings.js';
import { Binding, textOf, type Place } from './binding.js';
import { isTruthy } from './names.js';

/** One pair of a `data-flow-bind`. */
export class TargetBinding extends Binding {
  readonly #target: Target;
  readonly #field: Binding | undefined;
  readonly #isSwitch: boolean;
  #written: string | boolean | undefined | null = null;

  /** `field` is the binding of the same element's value, which a new limit may have cut or may now allow. */
  constructor(place: Place, path: Path, target: Target, field?: Binding) {
    super(place, path);
    this.#field = /^(min|max|step)$/.test(target.name) ? field : undefined;
    const { kind, name } = (this.#target = target);
    this.#isSwitch = kind === 'class' || kind === 'flag' || (kind === 'field' && name !== 'value');
  }

  override rewrite(): void {
    this.#written = null;
    super.rewrite();
  }

  protected write(value: unknown): void {
    const shown = this.#isSwitch ? isTruthy(value) : textOf(value);
    if (shown === this.#written) return;
    this.#written = shown;
    const element = this.element as HTMLElement;
    const { kind, name } = this.#target;
    if (kind === 'field') Reflect.set(element, name, shown ?? '');
    else if (kind === 'class') element.classList.toggle(name, !!shown);
    else if (typeof shown === 'boolean') element.toggleAttribute(name, shown);
    else if (kind === 'variable') element.style.setProperty(name, shown ?? '');
    else if (shown === undefined || (kind === 'url' && !shown)) element.removeAttribute(name);
    else if (kind !== 'url' || isSafeUrl(shown, element)) element.setAttribute(name, shown);
    else {
      element.removeAttribute(name);
      throw new Error(
        `Its ${name} was not set, because that kind of address can run code. Give it an http or https one.`,
      );
    }
    this.#field?.rewrite();
  }
}

/** A link to `data:` or `blob:` may be a page. A picture or a sound cannot run. */
function isSafeUrl(address: string, { localName }: Element): boolean {
  if (!URL.canParse(address, document.baseURI)) return false;
  const { protocol } = new URL(address, document.baseURI);
  if (protocol === 'data:' || protocol === 'blob:') return /^(img|audio|video|source|track)$/.test(localName);
  return protocol === location.protocol || /^(https?|mailto):$/.test(protocol);
}

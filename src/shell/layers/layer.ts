import type { System } from '../../flow/system.js';
import type { Stop } from '../../flow/types.js';
import type { Visit } from '../../flow/visit.js';
import type { LiveData } from '../data/live-data.js';
import { emit, VISIT_BEGAN } from '../element/events.js';
import { withRole } from '../element/roles.js';
import type { Screen } from '../element/shell.js';
import { parseFlag } from '../markup/attributes.js';
import { buildContent, renderNow } from './content.js';
import { labelDialog } from './dialog.js';
import type { AnyLayer } from './layer-element.js';
import { LayerMotion } from './layer-motion.js';

/** One visit on screen: its element's content, states and events. */
export class Layer implements Screen, System {
  readonly element: AnyLayer;
  readonly visit: Visit;
  readonly #motion: LayerMotion;
  #removeContent: Stop | undefined;
  #unbind: Stop | undefined;
  #removeLabel: Stop | undefined;
  /** The time of the frame on which `flow-enter` fired. */
  #announcedAt: CSSNumberish | null | undefined;

  constructor(element: AnyLayer, visit: Visit) {
    this.element = element;
    this.visit = visit;
    this.#motion = LayerMotion.of(element);
  }

  /** Whether this is gameplay, where Space and the arrows are the game's and not a button's. */
  get playing(): boolean {
    const { element } = this;
    // A framework may set the property to what it was given for the attribute.
    if ((element.play ?? undefined) !== undefined) return parseFlag(String(element.play));
    if (this.isCutscene) return false;
    // A menu inside another element's shadow root, as in a HUD, is not the layer's own.
    const filled = withRole(element, 'game').some(({ parentNode }) => parentNode === element);
    return (
      !!element.pauseMenu || (filled && !withRole(element, 'menu').some((menu) => element.contains(menu)))
    );
  }

  get isCutscene(): boolean {
    return withRole(this.element, 'cutscene').length > 0;
  }

  mount(depth: number, liveData: LiveData): void {
    const { element, visit } = this;
    element.visit = visit;
    if (depth) element.style.zIndex = String(depth - 1000);
    element.setState('active', true);
    this.#removeContent = buildContent(element);
    this.#unbind = liveData.open(element, visit);
    if (this.#removeContent) renderNow(element);
    if (!visit.paused) this.#motion.resume();
    visit.add(this);
    element.dispatchEvent(new Event(VISIT_BEGAN));
  }

  /** After `enter`, which may have added a heading or started animations. */
  announce(): void {
    const { element, visit } = this;
    this.label();
    emit(element, 'flow-enter', { name: visit.name, visit });
    this.#announcedAt = document.timeline.currentTime;
    if (visit.pauseReason !== undefined) this.pause(visit.pauseReason);
  }

  /** Names a substage by its heading, as that reads now. */
  label(): void {
    const { element, visit } = this;
    if (visit.kind !== 'substage' || visit.over) return;
    this.#removeLabel?.();
    this.#removeLabel = labelDialog(element, visit.name);
  }

  /** The visit is over, though its content may stay for an effect. */
  leave(): void {
    const { element, visit } = this;
    this.#motion.end();
    // In kept content it would stay open, unseen, and block the whole page.
    for (const dialog of element.getElementsByTagName('dialog')) if (dialog.matches(':modal')) dialog.close();
    this.#removeLabel?.();
    emit(element, 'flow-exit', { name: visit.name, visit });
    element.visit = undefined;
    element.setState('active', false);
  }

  clear(): void {
    const { element } = this;
    this.#removeContent?.();
    this.#unbind?.();
    this.#motion.resumeAnimations();
    element.inert = false;
    for (const state of ['active', 'covered', 'paused']) element.setState(state, false);
  }

  cover(): void {
    if (this.visit.paused) this.#pauseMotion('covered');
    else this.element.setState('covered', true);
    this.element.inert = true;
  }

  uncover(): void {
    this.element.inert = false;
    this.element.setState('covered', false);
  }

  pause(reason: string): void {
    const { element, visit } = this;
    this.#pauseMotion('paused');
    if (this.#announced && visit.kind === 'stage')
      emit(element, 'flow-pause', { name: visit.name, visit, reason });
  }

  resume(): void {
    const { element, visit } = this;
    this.#motion.resume();
    element.setState('paused', false);
    if (this.#announced && visit.kind === 'stage') emit(element, 'flow-resume', { name: visit.name, visit });
  }

  get #announced(): boolean {
    return this.#announcedAt !== undefined;
  }

  #pauseMotion(state: 'covered' | 'paused'): void {
    // On its first frame a layer may have more to come, from `enter` or from a framework.
    const fresh = !this.#announced || this.#announcedAt === document.timeline.currentTime;
    // First, while styles are still clean, and so that what the state itself starts does run.
    if (fresh || !this.#motion.animationsPaused) this.#motion.pause();
    this.element.setState(state, true);
    if (fresh) this.#motion.pauseLateContent();
  }
}

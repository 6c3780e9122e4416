import { css, type CSSResultGroup, type PropertyDeclarations } from '@lit/reactive-element';
import { html, nothing, type TemplateResult } from 'lit/html.js';
import type { Visit } from '../src/flow/index.js';
import {
  catchAndReport,
  cleanName,
  controlsIn,
  define,
  deviceKind,
  DIRECTIONS,
  emit,
  FlowLitElement,
  focusedElement,
  isControl,
  isUsable,
  onAbort,
  openPopup,
  reportAuthoringError,
  reportRejection,
  reveal,
  translate,
  tryFocus,
  type ControlEvent,
  type Direction,
  type Joined,
  type Role,
  type ShellState,
} from '../src/shell/element/index.js';
import { itemsOn, Neighbours } from './menu/items.js';
import { stepValue } from './menu/step-value.js';
import { cursorStyles, placeCursors, renderCursor } from './seats/cursors.js';
import { pauseForMissingPads } from './seats/missing-pads.js';
import { readPress } from './seats/presses.js';
import { parseSeating, Seating, type Player } from './seats/seating.js';

export type { Seat } from './seats/seating.js';

const CHOICE =
  'button:not([data-flow-to],[data-flow-push],[data-flow-pop],[data-flow-restart],[data-flow-backtrack])';

/**
 * A join-and-pick screen over the buttons inside it. Each device that presses joins, with a cursor of its own.
 * `confirm` picks, and `back` undoes and then leaves.
 *
 * @tag flow-seats
 * @attr {number} min - How many players must have picked. Default: 1.
 * @attr {number} max - How many may join. Default: 4.
 * @attr {string} next - The stage that follows, with `seats: [{ device, pick }]` added to the entry data. Without it, a substage pops with that.
 * @slot - A button for each choice. Its `value` is the pick.
 * @cssprop --flow-player-1 - The first player's colour, and so on up to 4.
 * @csspart choices - The box around the buttons.
 * @csspart cursor - A player's cursor. It is also the part `player-1` and so on, and once they have picked `picked`.
 * @csspart tag - The player's number on it.
 * @csspart hint - "Press a button to join".
 * @csspart status - The line that says who did what.
 * @fires flow-menu-move - A player joined or moved.
 * @fires flow-menu-confirm - A player picked.
 * @fires flow-menu-back - A player undid a pick, or left.
 */
export class FlowSeats extends FlowLitElement {
  static override readonly registersAs: Role = 'menu';
  static override readonly observedState: readonly (keyof ShellState)[] = ['strings', 'device'];
  static override properties: PropertyDeclarations = { min: {}, max: {}, next: {} };

  static override styles: CSSResultGroup = [
    cursorStyles,
    css`
      :host {
        position: relative;
        display: flex;
        flex-direction: column;
        gap: 0.3em;
        max-width: 100%;
      }
      slot {
        display: flex;
        flex-wrap: wrap;
        justify-content: center;
        gap: 1.5em 1em;
        padding: 1.3em 0.6em 0.6em;
      }
      p {
        min-height: 1lh;
        margin: 0;
        color: var(--flow-muted, inherit);
        font-size: max(0.8em, 12px);
      }
    `,
  ];

  declare min: number | string | undefined;
  declare max: number | string | undefined;
  declare next: string | undefined;

  #seating = new Seating(1, 4);
  #status = '';
  #leaving = false;

  protected override join({ visit, shell, signal }: Joined): void {
    if (visit.kind === 'lifetime' || (visit.kind === 'stage' && !cleanName(this.next)))
      return reportAuthoringError(
        this,
        'It has nowhere to go. Put it in a stage, and add next="…" with the name of a stage.',
      );
    this.#seating = catchAndReport(this, () => parseSeating(this.min, this.max)) ?? new Seating(1, 4);
    this.#status = '';
    this.#leaving = false;
    shell.input.seated.clear();
    pauseForMissingPads(shell);

    const hear = (event: CustomEvent<ControlEvent>): void => {
      if (!event.defaultPrevented && this.#hear(event.detail, visit)) event.preventDefault();
    };
    const redraw = (): void => this.requestUpdate();
    const sizes = new ResizeObserver(redraw);
    const changes = new MutationObserver(() => this.#review());
    sizes.observe(this);
    changes.observe(this, { subtree: true, childList: true, attributeFilter: ['disabled', 'hidden'] });
    // Before the screen's menus, which would move the one focus for every player.
    visit.on(visit.element, 'flow-input', hear, { capture: true, signal });
    visit.on(visit.element, 'scroll', redraw, { capture: true, signal });
    visit.on(this, 'focusin', (event) => this.#focused(event), { signal });
    visit.on(this, 'click', (event) => this.#clicked(event, visit), { signal });
    onAbort(
      signal,
      () => [sizes, changes].forEach((observer) => observer.disconnect()),
      shell.subscribe('padCount', () => this.#review()),
    );
  }

  protected override render(): TemplateResult {
    const { players, min, max, alone } = this.#seating;
    const waits = players.length > 0 && players.every(({ picked }) => picked) && players.length < min;
    const taps = this.shell?.device === 'touch' && !players.length;
    const invitation = waits
      ? 'Waiting for another player, on a pad or keyboard'
      : taps
        ? 'Tap to pick'
        : 'Press a button to join';
    return html`<slot part="choices"></slot>${players.map((player) => renderCursor(this, player))}
      <p part="status" role="status">${this.#status}</p>
      <p part="hint">${players.length < max && !alone ? translate(this, invitation) : nothing}</p>`;
  }

  protected override updated(): void {
    placeCursors(this, this.#seating.players);
  }

  get #choices(): HTMLElement[] {
    return controlsIn(this).filter((item) => item.matches(CHOICE) && isUsable(item));
  }

  /** True if the press was used. */
  #hear(event: ControlEvent, visit: Visit): boolean {
    const { actions, pressed, repeat } = event;
    const bindings = this.shell?.input.bindings;
    if (!pressed || !bindings || openPopup(visit.element)) return false;
    const { device, intent } = readPress(event, this.#seating, bindings);
    const { alone } = this.#seating;
    let player = this.#seating.find(device);
    const direction = DIRECTIONS.find((name) => name === intent);
    const focused = focusedElement() as HTMLElement;
    // Tab, or a screen reader, has taken focus to a control that is no choice.
    const elsewhere =
      device === 'keyboard' && isControl(focused) && player?.cursor !== focused && !this.#isChoice(focused);
    if (intent === 'back' ? !player || alone || this.#leaving : elsewhere && !direction) return false;
    if (!actions.length && deviceKind(device) === 'keyboard') return false;
    if (this.#leaving || (repeat && !(player && direction))) return true;

    const start = isControl(focused) ? focused : this.#choices[0];
    if (alone && start) player ??= this.#seating.join(device, start);
    if (!player) {
      const choices = this.#choices;
      const own = device === 'keyboard' && choices.indexOf(focused) > 0;
      this.#join(device, own ? focused : (choices[this.#seating.players.length] ?? choices[0]));
    } else if (intent === 'back') this.#undo(player);
    else if (direction) this.#move(player, direction, !repeat, visit);
    else if (intent === 'confirm' && !player.picked) this.#pick(player, visit);
    return true;
  }

  #focused({ target }: Event): void {
    const player = this.#seating.find('keyboard');
    if (!player || player.picked || !this.#isChoice(target as Element)) return;
    player.cursor = target as HTMLElement;
    this.requestUpdate();
  }

  #isChoice(element: Element): boolean {
    return this.contains(element) && element.matches(CHOICE);
  }

  #clicked(event: MouseEvent, visit: Visit): void {
    const choice = event.composedPath().find(isControl);
    if (!choice || !this.#isChoice(choice) || this.#leaving || event.detail > 1) return;
    const device = event.detail && this.shell?.device === 'touch' ? 'touch' : 'keyboard';
    const player = this.#seating.find(device) ?? this.#join(device, choice);
    if (!player) return;
    if (player.picked && player.cursor === choice) return this.#undo(player);
    player.cursor = choice;
    this.#pick(player, visit);
  }

  #join(device: string, cursor: HTMLElement | undefined): Player | undefined {
    const player = cursor && this.#seating.join(device, cursor);
    if (player) this.#tell('Player {player} joined', player, 'flow-menu-move');
    return player;
  }

  #move(player: Player, direction: Direction, wrap: boolean, visit: Visit): void {
    if (player.picked) return;
    const sideways = direction === 'left' ? -1 : direction === 'right' && 1;
    if (sideways && stepValue(player.cursor, sideways)) return;
    const neighbours = new Neighbours(player.cursor, itemsOn(visit.element));
    const next =
      neighbours.find(direction, false, isUsable) ?? (wrap && neighbours.find(direction, true, isUsable));
    if (!next) return;
    player.cursor = next;
    this.#tell('Player {player}: {choice}', player, 'flow-menu-move');
  }

  #pick(player: Player, visit: Visit): void {
    if (!this.#isChoice(player.cursor)) return player.cursor.click();
    player.picked = true;
    this.#tell('Player {player} picked {choice}', player, 'flow-menu-confirm');
    void this.#goIfReady(visit);
  }

  #undo(player: Player): void {
    const sentence = player.picked ? 'Player {player} is picking again' : 'Player {player} left';
    if (!player.picked) this.#seating.leave(player);
    player.picked = false;
    this.#tell(sentence, player, 'flow-menu-back');
    if (this.visit) void this.#goIfReady(this.visit);
  }

  /** A pad may have gone, and so may what a cursor was on. */
  #review(): void {
    for (const player of this.#leaving ? [] : this.#seating.players) {
      const unplugged = this.shell?.input.isUnplugged(player.device);
      if (!unplugged && player.cursor.isConnected && isUsable(player.cursor)) continue;
      const [first] = this.#choices;
      player.picked = false;
      if (first && !unplugged) player.cursor = first;
      else {
        this.#seating.leave(player);
        this.#tell('Player {player} left', player, 'flow-menu-back');
      }
    }
    this.requestUpdate();
    if (this.visit) void this.#goIfReady(this.visit);
  }

  #tell(
    sentence: string,
    player: Player,
    sound: 'flow-menu-move' | 'flow-menu-confirm' | 'flow-menu-back',
  ): void {
    const { cursor, number, device } = player;
    const choice =
      cursor.ariaLabel ?? (cursor.closest('label') ?? cursor).innerText.trim().replace(/\s*\n\s*/g, ', ');
    this.#status = translate(this, sentence, { player: String(number), choice });
    // Real focus is the keyboard's, so that Tab and a screen reader go on from its cursor.
    if (device === 'keyboard') tryFocus(cursor);
    reveal(cursor);
    emit(cursor, sound, null);
    this.requestUpdate();
  }

  async #goIfReady(visit: Visit): Promise<void> {
    const seating = this.#seating;
    const seated = this.shell?.input.seated;
    if (!seating.ready || this.#leaving) return;
    const next = cleanName(this.next);
    const data = { ...asObject(visit.data), seats: seating.seats };
    this.#leaving = true;
    for (const { device } of data.seats) seated?.add(device);
    if (await reportRejection(this, next ? visit.transition(next, data) : visit.popSubstage(data))) return;
    // The stage did not load, so they pick again.
    this.#leaving = false;
    seated?.clear();
    for (const player of seating.players) player.picked = false;
    this.#review();
  }
}

/** Entry data that is no object goes on as `value`, as in a form's request. */
function asObject(data: unknown): object {
  if (data === undefined || data === null) return {};
  return typeof data === 'object' && !Array.isArray(data) ? data : { value: data };
}

define('flow-seats', FlowSeats);

declare global {
  interface HTMLElementTagNameMap {
    'flow-seats': FlowSeats;
  }
}

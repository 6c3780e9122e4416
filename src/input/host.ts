import type { VisitInput } from './visit-input.js';

/** A control going down, repeating or coming up, as menus hear it. */
export interface ControlEvent {
  readonly device: string;
  /** A `KeyboardEvent.code`, a pad control's name, or for an added device the action's. */
  readonly control: string;
  /** The actions that it is bound to. One key may be both `back` and `pause`. */
  readonly actions: readonly string[];
  readonly pressed: boolean;
  readonly repeat: boolean;
}

/** What a press can belong to. One with no visit, such as a loading screen, has only menus. */
export interface InputScreen {
  readonly visit?: { readonly kind: string; readonly input: VisitInput; relay?(event: Event): void };
}

/** What input needs of the root that it serves. */
export interface InputHost {
  readonly root: HTMLElement;
  readonly top: InputScreen | undefined;
  /** Whether the top screen is gameplay, not a menu. */
  readonly playing: boolean;
  /** While true, nobody hears anything. */
  readonly suspended: boolean;
  readonly forbidden: readonly string[];
  /** Whether this is the root that pads drive. */
  readonly hasPads: boolean;
  /** Whether the window has focus, and not another window or the page around a frame. */
  readonly hasFocus: boolean;
  /** Whether a press is for something that the browser has open, such as a dialog, and so not for the game. */
  popupTakes(actions: readonly string[]): boolean;
  /** Whether a key event is meant for this root, and not for the page around it. */
  owns(event: Event): boolean;
  /** Turns a movement in the viewport as the root is turned. */
  turn(dx: number, dy: number): { x: number; y: number };
  /** Maps a point of the viewport to the game's coordinates. */
  toGame(clientX: number, clientY: number): { x: number; y: number };
  /** Offers an event to the menus. True if they used it. */
  offer(event: ControlEvent): boolean;
  /** A pad that was in use has gone. */
  interrupt(): void;
  /** The device in use, or the connected pads, changed. */
  update(): void;
}

/** What the keyboard, pointer and pads need to know of the root that they serve. */
export interface Surface {
  readonly root: HTMLElement;
  /** Whether the top layer is gameplay, not a menu. */
  readonly playing: boolean;
  /** Whether this is the root that pads drive. */
  readonly hasPads: boolean;
  /** Whether a key event is meant for this root, and not for the page around it. */
  owns(event: Event): boolean;
  /** Maps a point of the viewport to the game's coordinates. */
  toGame(clientX: number, clientY: number): { x: number; y: number };
  /** Opens the pause menu, where there is one. */
  interrupt(): void;
}

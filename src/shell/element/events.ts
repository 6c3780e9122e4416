import type { ErrorSource } from '../../flow/errors.js';
import type { Change } from '../../flow/types.js';
import type { Visit } from '../../flow/visit.js';
import type { ControlEvent } from '../../input/host.js';

export interface VisitDetail {
  readonly name: string;
  readonly visit: Visit;
}

export interface ErrorDetail extends Partial<ErrorSource> {
  readonly error: unknown;
}

/** The `detail` of each of the kit's events. They all bubble and are composed. */
export interface FlowEventDetails {
  /** On the root, before anything loads or exits. Cancel it to veto the change. */
  'flow-before-change': Change;
  /** On a control that is about to make its `data-flow-*` request. Cancel it to hold that back until `proceed` is called. */
  'flow-request': { readonly proceed: () => void };
  /** On the root: the player has asked to open another site from an embedded game. Cancel it to keep that from opening. */
  'flow-link': { readonly url: string };
  /** On a `flow-portal`: a reward was earned after `rewardedAd` had given up on its ad, and resolved false. */
  'flow-late-reward': { readonly id: string };
  /** On the root, once a change is complete. */
  'flow-change': Change;
  /** On a stage or substage, after its `enter`. */
  'flow-enter': VisitDetail;
  /** On a stage or substage, after its `exit` and cleanup. */
  'flow-exit': VisitDetail;
  /** On the stage, when its play stops. */
  'flow-pause': VisitDetail & { readonly reason: string };
  /** On the stage, when its play goes on. */
  'flow-resume': VisitDetail;
  /** On a layer or the root: markup that is about to be drawn for the first time, such as a template's or a list's. */
  'flow-content': { readonly nodes: readonly Node[] };
  /** On the root, as a load starts and as it reports progress. */
  'flow-progress': { readonly name: string; readonly progress: number | undefined };
  /** On the element at fault, or else the root. Cancel it to keep it from the console. */
  'flow-error': ErrorDetail;
  /** On the root, once `flow-quit` has ended the flow. */
  'flow-end': null;
  /** On the focused element, for a press that no system consumed. Cancel it to keep it from the menus. */
  'flow-input': ControlEvent;
  /** On the item that the player moved to, or on the control whose value they stepped. */
  'flow-menu-move': null;
  /** On the item that the player chose. */
  'flow-menu-confirm': null;
  /** On the layer that the player is backing out of. */
  'flow-menu-back': null;
  /** On a `flow-canvas`, after its bitmap was cleared: its size changed, or its lost context is back. */
  'flow-resize': { readonly width: number; readonly height: number };
}

export type FlowEventMap = { [Type in keyof FlowEventDetails]: CustomEvent<FlowEventDetails[Type]> };

declare global {
  interface GlobalEventHandlersEventMap extends FlowEventMap {}
}

/** Fires one of the kit's events. False if a listener cancelled it. */
export function emit<Type extends keyof FlowEventDetails>(
  target: EventTarget,
  type: Type,
  detail: FlowEventDetails[Type],
  cancelable = false,
): boolean {
  return target.dispatchEvent(new CustomEvent(type, { detail, cancelable, bubbles: true, composed: true }));
}

/**
 * On a layer or the root: it has a new visit, and its content is in place. It does not bubble.
 * It is an event so that elements from another copy of the kit hear it.
 */
export const VISIT_BEGAN = 'flow-visit-began';

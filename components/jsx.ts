// Opt-in JSX types for React 19: `import type {} from 'stageflow/jsx'`.
import type { DetailedHTMLProps, HTMLAttributes } from 'react';
import type { FlowEventMap } from '../src/shell/element/events.js';
import type { FlowPortal } from './flow-portal.js';
import type * as Kit from './index.js';

type Listeners = { [Type in keyof FlowEventMap as `on${Type}`]?: (event: FlowEventMap[Type]) => void };

type Props<Of extends HTMLElement, Own extends keyof Of = never, Attributes = unknown> = DetailedHTMLProps<
  HTMLAttributes<Of>,
  Of
> &
  Listeners &
  Partial<Pick<Of, Own>> &
  Attributes;

type LayerProperties = 'name' | 'src' | 'preload' | 'effect' | 'play' | 'hooks';
type Scene = Props<Kit.FlowCutscene, 'next' | 'duration' | 'skip'>;

export interface FlowElements {
  'flow-root': Props<
    Kit.FlowRoot,
    | 'name'
    | 'initial'
    | 'manual'
    | 'initialData'
    | 'context'
    | 'clock'
    | 'storage'
    | 'strings'
    | 'history'
    | 'orientation'
    | 'muted'
    | 'language'
    | 'pauseSources'
    | 'forbidden',
    { 'initial-data'?: string; 'url-start'?: string; 'save-version'?: number | string }
  >;
  'flow-stage': Props<Kit.FlowStage, LayerProperties | 'backtracks', { 'pause-menu'?: string }>;
  'flow-substage': Props<Kit.FlowSubstage, LayerProperties | 'live', { 'no-dismiss'?: boolean }>;
  'flow-cutscene': Scene;
  'flow-splash': Scene;
  'flow-credits': Scene;
  'flow-loading': Props<Kit.FlowLoading, 'delay'>;
  'flow-quit': Props<Kit.FlowQuit>;
  'flow-menu': Props<Kit.FlowMenu, never, { row?: boolean; 'no-wrap'?: boolean }>;
  'flow-action': Props<Kit.FlowAction, 'name' | 'keys' | 'keys2' | 'pad' | 'sends' | 'menu' | 'label'>;
  'flow-rebind': Props<Kit.FlowRebind, 'actions'>;
  'flow-prompt': Props<Kit.FlowPrompt, 'action' | 'device'>;
  'flow-touch': Props<Kit.FlowTouch, 'stick' | 'buttons'>;
  'flow-seats': Props<Kit.FlowSeats, 'min' | 'max' | 'next'>;
  'flow-settings': Props<Kit.FlowSettings>;
  'flow-canvas': Props<Kit.FlowCanvas, 'width' | 'height' | 'fit', { 'pointer-lock'?: boolean }>;
  'flow-embed': Props<Kit.FlowEmbed, 'src' | 'width' | 'height' | 'fit' | 'volume'>;
  'flow-strings': Props<Kit.FlowStrings, 'src'>;
  'flow-tabs': Props<Kit.FlowTabs, 'selected', { 'no-wrap'?: boolean }>;
  'flow-toasts': Props<Kit.FlowToasts, 'duration'>;
  'flow-keyboard': Props<Kit.FlowKeyboard>;
  'flow-music': Props<Kit.FlowMusic, 'src' | 'volume'>;
  'flow-sounds': Props<Kit.FlowSounds, 'move' | 'confirm' | 'back' | 'volume'>;
  'flow-portal': Props<FlowPortal, 'adapter'>;
  'flow-fullscreen': Props<Kit.FlowFullscreen>;
}

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements extends FlowElements {}
  }
}

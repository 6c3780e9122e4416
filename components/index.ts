export * from '../src/flow/index.js';
export {
  translate,
  visitOf,
  VisitController,
  type AddedDevice,
  type Binding,
  type BindingKind,
  type Bindings,
  type ControlEvent,
  type FlowEventDetails,
  type FlowEventMap,
  type Input,
  type Pointer,
  type Migrate,
  type Saves,
  type Settings,
  type SettingsStorage,
  type VisitInput,
} from '../src/shell/element/index.js';
export type { Hooks } from '../src/shell/layers/layer-element.js';
export { FlowController } from '../src/shell/root/flow-controller.js';
export { FlowAction } from './flow-action.js';
export { FlowCanvas } from './flow-canvas.js';
export { FlowCredits } from './flow-credits.js';
export { FlowCutscene } from './flow-cutscene.js';
export { FlowEmbed } from './flow-embed.js';
export { FlowFullscreen } from './flow-fullscreen.js';
export { FlowKeyboard } from './flow-keyboard.js';
export { FlowLoading } from './flow-loading.js';
export { FlowMenu } from './flow-menu.js';
export { FlowMusic } from './flow-music.js';
export { FlowPrompt } from './flow-prompt.js';
export { FlowQuit } from './flow-quit.js';
export { FlowRebind } from './flow-rebind.js';
export { FlowRoot } from './flow-root.js';
export { FlowSeats, type Seat } from './flow-seats.js';
export { FlowSettings } from './flow-settings.js';
export { FlowSounds } from './flow-sounds.js';
export { FlowSplash } from './flow-splash.js';
export { FlowStage } from './flow-stage.js';
export { FlowStrings } from './flow-strings.js';
export { FlowSubstage } from './flow-substage.js';
export { FlowTabs } from './flow-tabs.js';
export { FlowToasts } from './flow-toasts.js';
export { FlowTouch } from './flow-touch.js';

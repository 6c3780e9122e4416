// `stageflow/element`: all that an element needs. It has no side effects, and the kit's own elements use nothing else.
export { audio, type ContextSystem, type MediaSystem } from '../../engines/audio.js';
export { followVolume, setMediaVolume } from '../../engines/volume.js';
export { deviceKind, type DeviceKind } from '../../flow/devices.js';
export { suggest } from '../../flow/suggest.js';
export type { AddedDevice } from '../../input/added-device.js';
export {
  BUILT_IN_ACTIONS,
  DIRECTIONS,
  type Binding,
  type BindingKind,
  type Bound,
  type Direction,
} from '../../input/binding.js';
export type { Bindings } from '../../input/bindings.js';
export {
  inScroller,
  isControl,
  onControl,
  overflows,
  pathWithin,
  swallow,
  takesText,
  announceChange,
} from '../../input/controls.js';
export { dispatchKey, type KeyInit } from '../../input/game-keys.js';
export { PAD_AXES, PAD_BUTTONS } from '../../input/pad-layouts.js';
export type { ControlEvent } from '../../input/host.js';
export type { Input } from '../../input/input.js';
export type { Pointer, VisitInput } from '../../input/visit-input.js';
export type { SettingsStorage } from '../../storage/format.js';
export type { Migrate, Saves } from '../../storage/saves.js';
export type { SettingControl, Settings } from '../../storage/settings.js';
export {
  cleanName,
  parseAd,
  parseChoice,
  parseJson,
  parseNames,
  parsePixels,
  parseTime,
} from '../markup/attributes.js';
export { phrasesIn, PLACEHOLDER, type Label, type Phrase, type Sentence } from '../markup/phrases.js';
export { missingName, type LayerKind } from '../markup/rules.js';
export { define, flag, setState } from './define.js';
export {
  authoringError,
  catchAndReport,
  reportAuthoringError,
  reportRejection,
  requireStorageName,
} from './errors.js';
export { emit, type FlowEventDetails, type FlowEventMap } from './events.js';
export { FlowElement } from './flow-element.js';
export { FlowLitElement } from './flow-lit-element.js';
export { controlsIn, findControl, isUsable, moveFocus, tryFocus } from './focusable.js';
export { localBox, localPoint, localSpace, type Box, type Point, type Space } from './geometry.js';
export { ends, motionIn, pauseAnimations, prefersReducedMotion, targetOf } from './motion.js';
export { openPopup } from './popups.js';
export { ignoreUnlockingEscape, pauseOnBlur, pauseWhenHidden } from './pause-sources.js';
export { closestWithRole, register, topGame, withRole, type GameElement, type Role } from './roles.js';
export { reveal, scrollersAround, scrollText } from './scrolling.js';
export type {
  Forbidden,
  Loading,
  PauseSource,
  RootElement,
  Plural,
  Screen,
  Shell,
  ShellState,
  Strings,
} from './shell.js';
export { translate, translationOf } from './translate.js';
export {
  closest,
  encloses,
  focusedElement,
  pageHasFocus,
  parentOf,
  rootOf,
  shellOf,
  visitOf,
} from './tree.js';
export { parseVolume } from './volume-names.js';
export { onAbort, VisitController, type Joined } from './visit-controller.js';

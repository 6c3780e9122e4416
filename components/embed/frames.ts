// Holds each page that a frame shows, and the pages of the frames in those.
import { onAbort } from '../../src/shell/element/index.js';
import { holdAnimations } from './animations.js';
import { PageClock } from './clock.js';
import { holdFocus } from './focus.js';
import { holdInput } from './input.js';
import { moveLocalStorage } from './local-storage.js';
import { holdMedia } from './media.js';
import { holdMessages } from './messages.js';
import { holdPads } from './pads.js';
import { Page, type Holder, type PageWindow } from './page.js';
import { holdPointerLock } from './pointer-lock.js';
import { holdSpeech } from './speech.js';
import { clickStartByPad } from './start-button.js';
import { holdTimers } from './timers.js';
import { keepInShell } from './ways-out.js';
import { holdWebAudio } from './web-audio.js';
import { releaseWebGl } from './webgl.js';
import { hideFromWorkers } from './workers.js';

const PARTS = [
  holdMessages,
  hideFromWorkers,
  holdAnimations,
  holdWebAudio,
  holdMedia,
  holdSpeech,
  holdInput,
  holdPads,
  clickStartByPad,
  holdFocus,
  holdPointerLock,
  keepInShell,
  moveLocalStorage,
  releaseWebGl,
];

/** What can become of a frame. */
export interface FrameEvents {
  /** A document has begun, and is held. */
  began?(window: PageWindow): void;
  /** A page that followed another has run scripts before it could be held. Without this it is held from now on. */
  missed?(url: string): void;
  /** One of a page's scripts did not load. */
  scriptFailed?(url: string): void;
  /** It shows a page of another origin, or the browser's error page. */
  lost?(): void;
}

/**
 * Call straight after the frame is connected. Its first page loads into the window that it has now, so what is
 * replaced there is in place before the game's first script. Each later page gets a new window.
 */
export function holdFrame(frame: HTMLIFrameElement, holder: Holder, events: FrameEvents = {}): void {
  let held:
    | { readonly realm: unknown; readonly end: AbortController; readonly watch: () => void }
    | undefined;
  let last: Document | undefined;

  const follow = (): void => {
    const { contentDocument: document } = frame;
    const window = frame.contentWindow as PageWindow | null;
    if (holder.signal.aborted || (document && document === last)) return;
    const followsPage = !!last && last.URL !== 'about:blank';
    last = document ?? undefined;
    // `contentWindow` is the same object for every page.
    if (!window || !document || held?.realm !== window.Object) {
      held?.end.abort();
      held = undefined;
      if (!window || !document) return window ? events.lost?.() : undefined;
      if (followsPage && document.scripts.length && events.missed) return events.missed(document.URL);
      const end = new AbortController();
      const page = new Page(window, { ...holder, signal: AbortSignal.any([holder.signal, end.signal]) });
      held = { realm: window.Object, end, watch: holdInnerFrames(page, holder) };
      holdPage(page);
      page.on(
        'error',
        ({ target }) => target instanceof window.HTMLScriptElement && events.scriptFailed?.(target.src),
      );
      page.on('pagehide', () => nextTask(follow));
    }
    // Chromium skips the capturing phase in a document until a capturing listener is added there.
    // This one also finds a frame that the game has added as HTML.
    document.addEventListener('load', held.watch, true);
    held.watch();
    if (document.URL !== 'about:blank') events.began?.(window);
  };
  holder.visit.on(frame, 'load', follow, { signal: holder.signal });
  follow();
}

function holdPage(page: Page): void {
  Object.assign(page.window, { flowVisit: page.visit });
  holdTimers(page, new PageClock(page));
  for (const hold of PARTS) hold(page);
}

/** Gives a function that looks for new frames. An observer slows every change, so there is one only while they are likely. */
function holdInnerFrames(page: Page, holder: Holder): () => void {
  const { window } = page;
  const frames = new Map<HTMLIFrameElement, AbortController>();
  let makesFrames = false;

  const look = (): void => {
    const { document } = window;
    if (page.signal.aborted) return;
    for (const [frame, end] of frames) if (!frame.isConnected && frames.delete(frame)) end.abort();
    for (const frame of window.length ? document.querySelectorAll('iframe') : []) {
      if (frames.has(frame)) continue;
      const end = new AbortController();
      frames.set(frame, end);
      holdFrame(frame, { ...holder, signal: AbortSignal.any([page.signal, end.signal]) });
    }
    if (makesFrames || document.readyState === 'loading')
      observer.observe(document, { childList: true, subtree: true });
    else observer.disconnect();
  };
  const observer = new MutationObserver(look);
  page.onCreate(({ localName }) => {
    if (localName !== 'iframe') return;
    makesFrames = true;
    look();
  });
  page.on('readystatechange', look);
  onAbort(page.signal, () => observer.disconnect());
  return look;
}

/** Sooner than a timeout, and so before the new page's scripts in all but WebKit. */
function nextTask(callback: () => void): void {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    callback();
  };
  port2.postMessage(null);
}

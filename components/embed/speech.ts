import type { Page } from './page.js';
import { replaceMethod } from './replace.js';

/** Holds what a page has read aloud. An utterance keeps the volume that it began with, so a mute ends it. */
export function holdSpeech(page: Page): void {
  const { window } = page;
  const volumes = new WeakMap<SpeechSynthesisUtterance, { own: number; given: number }>();
  let level = 1;
  /** Not until the game speaks: the first use of the synthesiser is slow. */
  let speech: SpeechSynthesis | undefined;

  replaceMethod(window.SpeechSynthesis?.prototype, 'speak', (synthesis, [given], speak) => {
    const utterance = given as SpeechSynthesisUtterance;
    const last = volumes.get(utterance);
    const own = last?.given === utterance.volume ? last.own : utterance.volume;
    speech = synthesis;
    utterance.volume = own * level;
    volumes.set(utterance, { own, given: utterance.volume });
    speak(utterance);
    if (page.paused) speech.pause();
  });
  page.followLevel((now) => {
    level = now;
    if (!level && !page.shell.suspended) speech?.cancel();
  });
  page.add({ pause: () => speech?.pause(), resume: () => speech?.resume(), dispose: () => speech?.cancel() });
}

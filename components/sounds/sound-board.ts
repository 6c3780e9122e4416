import type { Visit } from '../../src/flow/index.js';
import { audio, type ContextSystem } from '../../src/shell/element/index.js';

const RETRY_MS = 5000;

const ofLifetime = new WeakMap<Visit, SoundBoard>();

/** Plays a root's short sounds. It lasts as long as the flow, so that a sound is not cut off with the screen that made it. */
export class SoundBoard {
  static of(lifetime: Visit): SoundBoard {
    if (!ofLifetime.has(lifetime)) ofLifetime.set(lifetime, new SoundBoard(lifetime));
    return ofLifetime.get(lifetime) as SoundBoard;
  }

  readonly #lifetime: Visit;
  readonly #sound: ContextSystem = audio();
  readonly #loads = new Map<string, Promise<unknown>>();
  readonly #buffers = new Map<string, AudioBuffer>();
  #last: AudioBufferSourceNode | undefined;

  constructor(lifetime: Visit) {
    this.#lifetime = lifetime;
    lifetime.add(this.#sound);
  }

  /** Rejects if the file cannot be had. A call some seconds later tries again. */
  async load(src: string): Promise<void> {
    const read = async (): Promise<unknown> => {
      const response = await fetch(src, { signal: this.#lifetime.signal });
      if (!response.ok) throw new Error(`status ${response.status}`);
      return this.#buffers.set(src, await this.#sound.context.decodeAudioData(await response.arrayBuffer()));
    };
    if (!this.#loads.has(src)) this.#loads.set(src, read());
    const loading = this.#loads.get(src);
    await loading?.catch((error: unknown) => {
      this.#lifetime.after(RETRY_MS, () => this.#loads.get(src) === loading && this.#loads.delete(src));
      throw error;
    });
  }

  /** A sound that cannot be heard now is dropped: it would come later, with nothing to explain it. */
  play(src: string, volume: number): void {
    const { context, output } = this.#sound;
    const buffer = this.#buffers.get(src);
    const running = context.state === 'running';
    if (!buffer || !volume || this.#lifetime.paused || !(running || navigator.userActivation.isActive))
      return;
    if (!running) this.#last?.stop();
    const source = (this.#last = new AudioBufferSourceNode(context, { buffer }));
    source.connect(new GainNode(context, { gain: volume })).connect(output);
    source.start();
  }
}

import type { Camera, Material, Mesh, Object3D, PerspectiveCamera, Scene, Texture } from 'three';
import { bitmapOf, releaseCanvas } from './canvas.js';
import { engineSystem, sceneSystem, type EngineSystem, type Switches } from './engine.js';

export type { EngineSystem };

/** A `WebGLRenderer` or a `WebGPURenderer`. */
export interface ThreeRenderer {
  readonly domElement: HTMLCanvasElement;
  init?(): Promise<unknown>;
  render(scene: Scene, camera: Camera): unknown;
  clear(): unknown;
  setAnimationLoop(callback: null): unknown;
  setDrawingBufferSize(width: number, height: number, pixelRatio: number): void;
  getContext(): unknown;
  dispose(): void;
}

export interface ThreeView {
  readonly scene: Scene;
  /** In a `flow-canvas`, a perspective camera's aspect follows the canvas. */
  readonly camera: Camera;
  /** What you gave `setAnimationLoop`, which must then render. It gets unpaused milliseconds. Default: renders the scene. */
  readonly frame?: (time: number) => void;
  /** An `EffectComposer`: it renders in place of the renderer, follows the canvas's size, and is disposed of with the visit. */
  readonly composer?: {
    readonly passes: readonly { dispose?(): void }[];
    render(dt?: number): void;
    setPixelRatio(ratio: number): void;
    setSize(width: number, height: number): void;
    dispose(): void;
  };
  /** Such as `OrbitControls`: disabled while the visit is covered or paused, and disposed of with it. */
  readonly controls?: { enabled: boolean; dispose(): void };
}

/**
 * Ties a three.js renderer to a visit, and frees it when that ends. With a `view` it draws that on every frame.
 * On `flow.lifetime` it lasts throughout, and stages draw on it through `threeScene`.
 */
export function three(renderer: ThreeRenderer, view?: ThreeView): EngineSystem {
  const system = engineSystem(renderer, async () => {
    const switches = view && viewSwitches(view);
    if (renderer.init) await renderer.init();
    renderer.setAnimationLoop(null);
    return {
      run() {},
      listen: (on) => switches?.listen(on),
      end() {
        switches?.end();
        const context = renderer.getContext();
        renderer.dispose();
        releaseCanvas(renderer.domElement, context);
      },
    };
  });
  return view ? drawing(system, renderer, view) : system;
}

/** Draws a view on a long-lived renderer for one visit, and then frees what its scene has on the GPU. */
export function threeScene(renderer: ThreeRenderer, view: ThreeView): EngineSystem {
  const system = sceneSystem(renderer, 'three', () => {
    const switches = viewSwitches(view);
    return {
      ...switches,
      end() {
        switches.end();
        renderer.clear();
      },
    };
  });
  return drawing(system, renderer, view);
}

function drawing(
  system: EngineSystem,
  renderer: ThreeRenderer,
  { scene, camera, frame, composer }: ThreeView,
): EngineSystem {
  const canvas = renderer.domElement;
  let [time, width, height] = [0, 0, 0];
  // A `WebGPURenderer` cannot draw until it has started.
  let started = !renderer.init;
  system.ready.then(
    () => (started = true),
    () => {},
  );
  const follow = (): void => {
    // Not the canvas's own size: `setPixelRatio` counts the ratio a second time there.
    const bitmap = bitmapOf(canvas);
    ({ width, height } = bitmap ?? canvas);
    if (!bitmap) return;
    renderer.setDrawingBufferSize(width, height, 1);
    composer?.setPixelRatio(1);
    composer?.setSize(width, height);
    const lens = camera as PerspectiveCamera;
    if (!lens.isPerspectiveCamera) return;
    lens.aspect = width / height;
    lens.updateProjectionMatrix();
  };
  return {
    ...system,
    // After the systems that move things.
    order: 1000,
    update(dt) {
      if (!started) return;
      if (canvas.width !== width || canvas.height !== height) follow();
      time += dt * 1000;
      if (frame) frame(time);
      else if (composer) composer.render(dt);
      else renderer.render(scene, camera);
    },
  };
}

function viewSwitches({ scene, controls, composer }: ThreeView): Switches {
  let wasEnabled: boolean | undefined;
  return {
    run() {},
    listen(on) {
      if (!controls) return;
      if (on) controls.enabled = wasEnabled ?? controls.enabled;
      else [wasEnabled, controls.enabled] = [controls.enabled, false];
    },
    end() {
      for (const held of [controls, composer, ...(composer?.passes ?? [])]) held?.dispose?.();
      scene.traverse(free);
    },
  };
}

interface Disposable {
  dispose?(): void;
}

/** Whatever is shared with a later scene is uploaded again when that needs it. */
function free(object: Object3D): void {
  const parts = object as Partial<Mesh> & Partial<Record<'shadow' | 'skeleton' | 'renderTarget', Disposable>>;
  const { geometry, material = [], shadow, skeleton, renderTarget } = parts;
  const materials: Material[] = [material].flat();
  const uniforms = materials.flatMap((each) => Object.values((each as { uniforms?: object }).uniforms ?? {}));
  const textures = [object, ...materials, ...uniforms]
    .flatMap((holder: object) => (Object.values(holder) as (Texture | undefined)[]).flat())
    .filter((value) => value?.isTexture);
  const targets = textures.map((texture) => (texture?.userData['keep'] ? undefined : texture?.renderTarget));
  // These have buffers of their own and, unlike a batched mesh, can be drawn again afterwards.
  const own = ['isInstancedMesh', 'isReflector', 'isRefractor'].some((kind) => kind in object)
    ? (object as Disposable)
    : undefined;
  for (const held of [geometry, shadow, skeleton, renderTarget, own, ...materials, ...targets, ...textures])
    held?.dispose?.();
}

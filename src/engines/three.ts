import type {
  Camera,
  Material,
  Mesh,
  Object3D,
  PerspectiveCamera,
  Scene,
  Texture,
  WebGLRenderer,
} from 'three';
import { releaseCanvas } from './canvas.js';
import { engineSystem, sceneSystem, type EngineSystem, type Switches } from './engine.js';

export type { EngineSystem };

export interface ThreeView {
  readonly scene: Scene;
  /** In a `flow-canvas`, a perspective camera's aspect follows the canvas. */
  readonly camera: Camera;
  /** What you gave `setAnimationLoop`, which must then render. It gets unpaused milliseconds. Default: renders the scene. */
  readonly frame?: (time: number) => void;
  /** Such as `OrbitControls`: disabled while the visit is covered or paused, and disposed of with it. */
  readonly controls?: { enabled: boolean; dispose(): void };
}

/**
 * Ties a three.js renderer to a visit, and frees it when that ends. With a `view` it draws that on every frame.
 * On `flow.lifetime` it lasts throughout, and stages draw on it through `threeScene`.
 */
export function three(renderer: WebGLRenderer, view?: ThreeView): EngineSystem {
  const system = engineSystem(renderer, () => {
    const switches = view && viewSwitches(view);
    renderer.setAnimationLoop(null);
    return {
      run() {},
      listen: (on) => switches?.listen(on),
      end() {
        switches?.end();
        renderer.dispose();
        releaseCanvas(renderer.domElement, renderer.getContext());
      },
    };
  });
  return view ? drawing(system, renderer, view) : system;
}

/** Draws a view on a long-lived renderer for one visit, and then frees what its scene has on the GPU. */
export function threeScene(renderer: WebGLRenderer, view: ThreeView): EngineSystem {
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
  renderer: WebGLRenderer,
  { scene, camera, frame }: ThreeView,
): EngineSystem {
  const canvas = renderer.domElement;
  let [time, width, height] = [0, 0, 0];
  const follow = (): void => {
    ({ width, height } = canvas);
    if (canvas.parentElement?.localName !== 'flow-canvas') return;
    renderer.setDrawingBufferSize(width, height, 1);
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
      if (canvas.width !== width || canvas.height !== height) follow();
      time += dt * 1000;
      if (frame) frame(time);
      else renderer.render(scene, camera);
    },
  };
}

function viewSwitches({ scene, controls }: ThreeView): Switches {
  let wasEnabled: boolean | undefined;
  return {
    run() {},
    listen(on) {
      if (!controls) return;
      if (on) controls.enabled = wasEnabled ?? controls.enabled;
      else [wasEnabled, controls.enabled] = [controls.enabled, false];
    },
    end() {
      controls?.dispose();
      scene.traverse(free);
    },
  };
}

/** Whatever is shared with a later scene is uploaded again when that needs it. */
function free(object: Object3D): void {
  const { geometry, material = [], shadow } = object as Partial<Mesh> & { shadow?: { dispose(): void } };
  const materials: Material[] = [material].flat();
  const uniforms = materials.flatMap((each) => Object.values((each as { uniforms?: object }).uniforms ?? {}));
  const textures = [object, ...materials, ...uniforms].flatMap(
    (holder: object) => Object.values(holder) as (Texture | undefined)[],
  );
  for (const held of [geometry, shadow, ...materials, ...textures.filter((value) => value?.isTexture)])
    held?.dispose();
}

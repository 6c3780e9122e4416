import { expect } from 'chai';
import {
  BatchedMesh,
  Bone,
  BoxGeometry,
  Color,
  DataTexture,
  Mesh,
  MeshBasicMaterial,
  PerspectiveCamera,
  Scene,
  Skeleton,
  SkinnedMesh,
  Sphere,
  WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import { FlyControls } from 'three/addons/controls/FlyControls.js';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { three, threeScene } from '../../src/engines/three.js';
import { mount, stage, until } from '../support/page.js';
import { itWith, setPixelRatio } from '../support/player.js';
import { conformance, tick } from './conformance.js';

function view(visit, renderer, probe) {
  const scene = Object.assign(new Scene(), { background: new Color(0xff0000) });
  const camera = new PerspectiveCamera();
  const controls = new FlyControls(camera, renderer.domElement);
  probe.right = () => controls._moveState.yawRight === 1;
  visit.on(renderer.domElement, 'pointerdown', () => probe.clicks++);
  let last = 0;
  const frame = (time) => {
    if (time > last) tick(probe);
    last = time;
    renderer.render(scene, camera);
  };
  return { scene, camera, controls, frame };
}

conformance('three.js', {
  own(visit, canvas, probe) {
    const renderer = new WebGLRenderer({ canvas });
    visit.add(three(renderer, view(visit, renderer, probe)));
  },
  share(lifetime, canvas) {
    const renderer = new WebGLRenderer({ canvas });
    lifetime.add(three(renderer));
    return (visit, _, probe) => visit.add(threeScene(renderer, view(visit, renderer, probe)));
  },
});

describe('threeScene', () => {
  it("keeps the camera's aspect, and frees the scene's memory on the GPU", async () => {
    const { flow, $, layer, clock } = await mount(
      `<flow-canvas slot="backdrop"></flow-canvas>${stage('a')}${stage('b')}`,
    );
    const renderer = new WebGLRenderer({ canvas: $('flow-canvas').canvas });
    const map = Object.assign(new DataTexture(new Uint8Array(4)), { needsUpdate: true });
    const scene = new Scene().add(new Mesh(new BoxGeometry(), new MeshBasicMaterial({ map })));
    const camera = new PerspectiveCamera();
    camera.position.z = 5;
    flow.lifetime.add(three(renderer));
    const system = threeScene(renderer, { scene, camera });
    layer('a').visit.add(system);
    await system.ready;
    clock.frames(1);
    const { geometries, textures } = renderer.info.memory;
    expect(camera.aspect).to.be.closeTo(16 / 9, 0.01);
    await flow.transition('b');
    expect(renderer.info.memory).to.include({ geometries: geometries - 1, textures: textures - 1 });
  });
});

describe('three', () => {
  it('leaves no texture of a skinned mesh or a render target on a long-lived renderer', async () => {
    const { flow, $, layer, clock } = await mount(`<flow-canvas slot="backdrop"></flow-canvas>${stage('a')}`);
    const renderer = new WebGLRenderer({ canvas: $('flow-canvas').canvas });
    flow.lifetime.add(three(renderer));
    const counts = [];
    for (let i = 0; i < 3; i++) {
      const target = new WebGLRenderTarget(4, 4);
      renderer.initRenderTarget(target);
      const mesh = Object.assign(
        new SkinnedMesh(new BoxGeometry(), new MeshBasicMaterial({ map: target.texture })),
        { frustumCulled: false },
      );
      mesh.boundingSphere = new Sphere();
      mesh.bind(new Skeleton([new Bone()]));
      const system = threeScene(renderer, { scene: new Scene().add(mesh), camera: new PerspectiveCamera() });
      layer('a').visit.add(system);
      await system.ready;
      clock.frames(1);
      const during = renderer.info.memory.textures;
      await flow.restart();
      counts.push([during, renderer.info.memory.textures]);
    }
    const [[, kept]] = counts;
    expect(counts).to.eql(counts.map(() => [kept + 2, kept]));
  });

  itWith(
    'viewport emulation',
    "has one pixel for each of the screen's after setPixelRatio, and so has its composer",
    async () => {
      await setPixelRatio(2);
      const { root, $, layer, clock } = await mount(
        `<flow-root style="width: 320px; height: 240px">${stage('a', '<flow-canvas></flow-canvas>')}</flow-root>`,
      );
      const { canvas } = $('flow-canvas');
      const renderer = new WebGLRenderer({ canvas });
      renderer.setPixelRatio(devicePixelRatio);
      const [scene, camera, composer] = [new Scene(), new PerspectiveCamera(), new EffectComposer(renderer)];
      composer.addPass(new RenderPass(scene, camera));
      layer('a').visit.add(three(renderer, { scene, camera, composer }));
      clock.frames(1);
      expect([canvas.width, composer.readBuffer.width]).to.eql([640, 640]);
      root.style.width = '200px';
      await until(() => composer.readBuffer.width === 400);
      expect(canvas.width).to.equal(400);
    },
  );

  it('leaves a batched mesh, and a render target that is marked to keep, for the next visit', async () => {
    const { flow, $, layer, clock } = await mount(`<flow-canvas slot="backdrop"></flow-canvas>${stage('a')}`);
    const renderer = new WebGLRenderer({ canvas: $('flow-canvas').canvas });
    const target = new WebGLRenderTarget(4, 4);
    target.texture.userData.keep = true;
    target.addEventListener('dispose', () => expect.fail('disposed of'));
    const mesh = new BatchedMesh(1, 24, 36, new MeshBasicMaterial({ map: target.texture }));
    mesh.addInstance(mesh.addGeometry(new BoxGeometry()));
    flow.lifetime.add(three(renderer));
    for (let i = 0; i < 2; i++) {
      const system = threeScene(renderer, { scene: new Scene().add(mesh), camera: new PerspectiveCamera() });
      layer('a').visit.add(system);
      await system.ready;
      clock.frames(1);
      expect(renderer.info.render.calls).to.equal(1);
      await flow.restart();
    }
  });

  it('starts, draws and ends a WebGPURenderer', async () => {
    const gpu = await import('three/webgpu');
    const { flow, $, layer } = await mount(stage('a', '<flow-canvas></flow-canvas>') + stage('b'), {
      clock: undefined,
    });
    const { canvas } = $('flow-canvas');
    const renderer = new gpu.WebGPURenderer({ canvas });
    const scene = new gpu.Scene();
    let draws = 0;
    scene.onBeforeRender = () => draws++;
    layer('a').visit.add(three(renderer, { scene, camera: new gpu.PerspectiveCamera() }));
    await until(() => draws > 1);
    await flow.transition('b');
    expect(canvas.isConnected).to.equal(false);
  });
});

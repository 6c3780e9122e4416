import { expect } from 'chai';
import {
  BoxGeometry,
  Color,
  DataTexture,
  Mesh,
  MeshBasicMaterial,
  PerspectiveCamera,
  Scene,
  WebGLRenderer,
} from 'three';
import { FlyControls } from 'three/addons/controls/FlyControls.js';
import { three, threeScene } from '../../src/engines/three.js';
import { mount, stage } from '../support/page.js';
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

import type { Stage } from 'stageflow';
import { three } from 'stageflow/three';
import * as THREE from 'three';

const GEMS = [
  ['ruby', 0xff3355, 0, -1],
  ['emerald', 0x33ee88, -6, -6],
  ['sapphire', 0x4488ff, 6, 6],
] as const;

function buildRoom(): { scene: THREE.Scene; gems: Set<THREE.Mesh> } {
  const solid = (
    geometry: THREE.BufferGeometry,
    look: THREE.MeshLambertMaterialParameters,
    x: number,
    y: number,
    z: number,
  ): THREE.Mesh => {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial(look));
    mesh.position.set(x, y, z);
    return mesh;
  };
  const gems = GEMS.map(([name, color, x, z]) =>
    Object.assign(
      solid(
        new THREE.OctahedronGeometry(0.35),
        { color, emissive: color, emissiveIntensity: 0.35 },
        x,
        1.3,
        z,
      ),
      { name },
    ),
  );
  const pillars = [-4, 4].flatMap((x) =>
    [-4, 0, 4].map((z) => solid(new THREE.CylinderGeometry(0.4, 0.5, 5), { color: 0xb8a68c }, x, 2.5, z)),
  );
  const walls = solid(new THREE.BoxGeometry(16, 5, 16), { color: 0x6d6488, side: THREE.BackSide }, 0, 2.5, 0);
  const lamp = new THREE.PointLight(0xffe2b8, 45).translateY(3);
  const floor = new THREE.GridHelper(16, 16, 0x332c48, 0x332c48).translateY(0.01);
  return {
    scene: new THREE.Scene().add(
      walls,
      floor,
      lamp,
      new THREE.AmbientLight(0x8890c0, 0.7),
      ...pillars,
      ...gems,
    ),
    gems: new Set(gems),
  };
}

export default {
  enter(_, visit) {
    const { input } = visit;
    const { scene, gems } = buildRoom();
    const camera = new THREE.PerspectiveCamera(65).translateY(1.6).translateZ(3);
    const bag: string[] = [];
    let seconds = 0;
    const renderer = new THREE.WebGLRenderer({ canvas: visit.element.querySelector('flow-canvas')!.canvas });
    camera.rotation.order = 'YXZ';
    visit.show({ bag });
    visit.add(three(renderer, { scene, camera }));

    const take = async (gem: THREE.Mesh): Promise<void> => {
      gems.delete(gem);
      gem.visible = false;
      bag.push(gem.name);
      await visit.ask('found', { gem: gem.name });
      if (!gems.size) await visit.transition('ending', { seconds: Math.round(seconds) });
    };

    visit.add({
      input({ action, pressed }) {
        if (action === 'bag' && pressed)
          void visit.pushSubstage('inventory', bag.length ? { gems: bag } : {});
      },
      update(dt) {
        const { position, rotation } = camera;
        seconds += dt;
        const looks = document.pointerLockElement || input.pointer.held ? 0.0025 : 0;
        rotation.y -= input.pointer.dx * looks + input.axis('turn-left', 'turn-right') * dt * 2.5;
        rotation.x = THREE.MathUtils.clamp(rotation.x - input.pointer.dy * looks, -1.2, 1.2);
        camera.translateX(input.axis('left', 'right') * dt * 4).translateZ(input.axis('up', 'down') * dt * 4);
        position.clampScalar(-7.5, 7.5).setY(1.6);
        for (const gem of gems) if (gem.rotateY(dt).position.distanceTo(position) < 1.2) void take(gem);
      },
    });
  },
} satisfies Stage;

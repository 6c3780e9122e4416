// An ordinary Phaser scene, with its own keyboard handling. It knows nothing of stageflow.
import { Scene, type Physics, type Types } from 'phaser';

/** The middle of each ledge. A coin floats over each. */
const LEVELS: [number, number][][] = [
  [
    [300, 440],
    [500, 440],
    [700, 440],
  ],
  [
    [250, 350],
    [430, 260],
    [610, 170],
  ],
  [
    [200, 340],
    [470, 300],
    [720, 220],
    [430, 130],
  ],
];

export class Level extends Scene {
  #keys!: Types.Input.Keyboard.CursorKeys;
  #body!: Physics.Arcade.Body;

  constructor() {
    super('level');
  }

  create({ level, won }: { level: number; won: () => void }): void {
    const places = LEVELS[level] ?? [];
    const ledges = this.physics.add.staticGroup([
      this.add.rectangle(400, 440, 800, 20, 0x4caf6a),
      ...places.map(([x, y]) => this.add.rectangle(x, y, 130, 20, 0x4caf6a)),
    ]);
    const coins = this.physics.add.staticGroup(
      places.map(([x, y]) => this.add.circle(x, y - 36, 11, 0xffc94d)),
    );
    const runner = this.physics.add.existing(this.add.rectangle(150, 400, 26, 36, 0xff7a6b));
    this.#body = (runner.body as Physics.Arcade.Body).setCollideWorldBounds(true);
    this.#keys = this.input.keyboard!.createCursorKeys();
    this.tweens.add({ targets: coins.getChildren(), scaleX: 0.2, yoyo: true, repeat: -1, duration: 400 });
    this.physics.add.collider(runner, ledges);
    this.physics.add.overlap(runner, coins, (_, coin) => {
      coins.remove(coin as typeof runner, true, true);
      if (!coins.getLength()) won();
    });
  }

  override update(): void {
    const { left, right, up, space } = this.#keys;
    this.#body.setVelocityX((Number(right.isDown) - Number(left.isDown)) * 280);
    if ((up.isDown || space.isDown) && this.#body.blocked.down) this.#body.setVelocityY(-620);
  }
}

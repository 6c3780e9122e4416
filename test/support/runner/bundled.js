import { build } from 'esbuild';

const PACKAGES = ['phaser', 'phaser-3.90', 'phaser-3.55', 'phaser-3.17', 'pixi.js', 'three/webgpu', 'watr'];

/** Serves each engine that has CommonJS inside, or hundreds of modules, as one ES module. */
export function bundled() {
  const built = new Map();
  return {
    name: 'bundled',
    resolveImport: ({ source }) => (PACKAGES.includes(source) ? `/bundled/${source}.js` : undefined),
    async serve({ path }) {
      const name = PACKAGES.find((each) => path === `/bundled/${each}.js`);
      if (!name) return undefined;
      const stdin = {
        contents: name.startsWith('phaser-')
          ? `export { Game, Scene, VERSION, WEBGL } from '${name}/dist/phaser.js'`
          : `export * from '${name}'`,
        resolveDir: process.cwd(),
      };
      if (!built.has(name))
        built.set(name, build({ stdin, bundle: true, format: 'esm', logLevel: 'error', write: false }));
      return (await built.get(name)).outputFiles[0].text;
    },
  };
}

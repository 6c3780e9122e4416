const isPublic = ({ name, privacy, static: isStatic }) =>
  !name.startsWith('#') && !privacy && !isStatic && !name.endsWith('Callback');

export default {
  globs: ['components/flow-*.ts', 'src/shell/layers/layer-element.ts'],
  outdir: 'dist',
  packagejson: false,
  plugins: [
    {
      name: 'as-shipped',
      // Elements are defined through a guard that the analyzer does not know, and ship as JavaScript.
      packageLinkPhase({ customElementsManifest: { modules } }) {
        for (const module of modules) {
          const path = `dist/${module.path.replace(/\.ts$/, '.js')}`;
          Object.assign(
            module,
            JSON.parse(JSON.stringify(module).replaceAll(`"${module.path}"`, `"${path}"`)),
          );
          for (const declaration of module.declarations) {
            declaration.members = declaration.members?.filter(isPublic);
            const { tagName, name } = declaration;
            if (tagName)
              module.exports.push({
                kind: 'custom-element-definition',
                name: tagName,
                declaration: { name, module: path },
              });
          }
        }
        modules.sort((a, b) => a.path.localeCompare(b.path));
      },
    },
  ],
};

import { readFileSync } from 'node:fs';

const cell = (text = '') => text.replace(/\s+/g, ' ').replaceAll('|', '\\|');

/** The text of docs/elements.md, from the built manifest. */
export function reference() {
  const { modules } = JSON.parse(readFileSync('dist/custom-elements.json', 'utf8'));
  const elements = modules.flatMap(({ declarations }) => declarations).filter(({ tagName }) => tagName);
  const sections = elements.map((element) => {
    const kinds = {
      attribute: element.attributes,
      property: element.members.filter(({ kind }) => kind === 'field'),
      method: element.members.filter(({ kind }) => kind === 'method'),
      slot: element.slots,
      event: element.events,
      part: element.cssParts,
      state: element.cssStates,
      variable: element.cssProperties,
    };
    const rows = Object.entries(kinds).flatMap(([kind, items = []]) =>
      items
        .filter(
          ({ description, name }) =>
            description && !(kind === 'property' && element.attributes?.some((other) => other.name === name)),
        )
        .map(
          ({ name, description }) =>
            `| ${name ? `\`${name}\`` : '(default)'} | ${kind} | ${cell(description)} |`,
        ),
    );
    return [
      `## \`<${element.tagName}>\`\n`,
      `${element.description}\n`,
      '| Name | Kind | Meaning |',
      '|---|---|---|',
      ...rows,
    ].join('\n');
  });
  return `# Elements\n\n\`npm run docs\` writes this page from the custom elements manifest.\n\n${sections.join('\n\n')}\n`;
}

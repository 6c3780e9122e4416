import { expect } from 'chai';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { checkFlow, flowToMermaid } from '../../src/tools/check.js';

const page = (content, rest = '') =>
  `<flow-root>\n<flow-stage name="title"></flow-stage>\n${content}\n</flow-root>${rest}`;
const game = (content, attributes = '') =>
  `<flow-stage name="game" ${attributes}><template>${content}</template></flow-stage>`;
const terms = (content, attributes = '') =>
  `<flow-substage name="terms" no-dismiss ${attributes}><template>${content}</template></flow-substage>`;

describe('the flow check reports', () => {
  for (const [code, markup, part] of [
    ['unknown-target', game('<button data-flow-to="titel"></button>'), 'mean "title"'],
    ['unknown-target', game('<A DATA-FLOW-PUSH = title></A>'), 'It is a stage'],
    ['unknown-target', game("<flow-splash next='gone'></flow-splash>"), 'Its next leads nowhere'],
    ['unknown-target', game('', 'pause-menu="pause"'), '<flow-stage name="game">: Its pause-menu'],
    ['unknown-target', '<button data-flow-restart="constructor"></button>', 'no stage "constructor"'],
    ['duplicate-name', '<flow-stage name=" title "></flow-stage>', 'Rename'],
    ['missing-name', '<flow-substage></flow-substage>', 'no name'],
    ['nested', '<flow-stage name="a" /><flow-stage name="b"></flow-stage>', '</flow-stage>'],
    ['nested', '<flow-touch /><flow-stage name="b"></flow-stage>', '</flow-touch>'],
    ['broken-json', game('<button data-flow-to="title" data-flow-data="{“a”: 1}"></button>'), 'curly quotes'],
    ['bad-time', game('<flow-cutscene next="title" duration="2"></flow-cutscene>'), 'unit'],
    ['bad-attribute', game('<b DATA-FLOW-TXT=score></b>'), 'mean "data-flow-text"'],
    [
      'bad-attribute',
      game('<template data-flow-each="a in b"><b data-flow-if="a > 1"></b></template>'),
      'not a path',
    ],
    ['bad-attribute', game('<b data-flow-bind="innerHTML: name"></b>'), 'not safe'],
    ['bad-attribute', game('<a data-flow-to="title" data-flow-pass="{level}"></a>'), 'not a path'],
    ['bad-attribute', game('<a data-flow-to="title" data-flow-pop></a>'), 'Keep one'],
    ['nested', '<div>'.repeat(3000), 'End the tags before it'],
    ['no-way-out', terms('<button>OK</button>'), 'data-flow-pop'],
    [
      'no-way-out',
      `${terms('<a data-flow-push="more"></a>')}<flow-substage name="more"><a data-flow-pop></a></flow-substage>`,
      'nothing closes it',
    ],
  ]) {
    it(`${code}, with its line: ${markup.slice(0, 90)}`, () => {
      const problems = checkFlow(page(markup));
      expect(problems.map((problem) => [problem.code, problem.line])).to.eql([[code, 3]]);
      expect(problems[0].message).to.contain(part);
    });
  }

  it("the root's own attributes, and each root apart", () => {
    const html = `<flow-root initial="a" url-start="b" initial-data="{">${game(page('<a data-flow-to="game"></a>'))}</flow-root>`;
    expect(checkFlow(html).map(({ code }) => code)).to.eql([
      'unknown-target',
      'unknown-target',
      'broken-json',
      'unknown-target',
    ]);
  });
});

describe('the flow check raises no false alarm for', () => {
  for (const [name, html, options] of [
    ['a stage that no markup leads to or from', page(game(''))],
    ['an overlay with hooks', page(terms('', 'src="./terms.js"'))],
    [
      'an overlay that a script gives hooks',
      page(terms(''), '<script>document.querySelector("[name=terms]").hooks = {}</script>'),
    ],
    [
      'an overlay on a page with a script that it cannot read',
      page(terms(''), '<script src="main.js"></script>'),
    ],
    ['an ad that is turned off', page(game('<a data-flow-to="title" data-flow-ad="false"></a>'))],
    ['an overlay whose way out is bound', page(terms('<a data-flow-bind="data-flow-to: next"></a>'))],
    ['an overlay with a cutscene', page(terms('<flow-cutscene></flow-cutscene>'))],
    ["an overlay with the game's own element", page(terms('<terms-form></terms-form>'))],
    [
      'an overlay that is left through another',
      page(
        `${terms('<a data-flow-push="more"></a>')}<flow-substage name="more"><a data-flow-to="title"></a></flow-substage>`,
      ),
    ],
    ['a layer after a self-closing action', page(`<flow-action name="a" />${game('')}`)],
    ['no-dismiss="false"', page('<flow-substage name="a" no-dismiss="false"></flow-substage>')],
    [
      'a stage that a script adds',
      page(game('<a data-flow-to="bonus"></a>')),
      { scripts: ["flow.addStage('bonus', {})"] },
    ],
    [
      'markup in a comment or a script',
      page('<!-- <a data-flow-to="x"> --><script>`<a data-flow-to="y">`</script>'),
    ],
    [
      'entities, accents and stray spaces',
      page(
        '<flow-stage name="é &amp; ü"><a data-flow-to=" e&#769;  & ü"></a><a data-flow-restart></a></flow-stage>',
      ),
    ],
  ]) {
    it(name, () => expect(checkFlow(html, options)).to.eql([]));
  }

  it('any page of the demo', () => {
    const pages = readdirSync('demo', { recursive: true }).filter((file) => file.endsWith('.html'));
    expect(pages.length).to.be.above(5);
    expect(pages.flatMap((file) => checkFlow(readFileSync(`demo/${file}`, 'utf8')))).to.eql([]);
  });
});

it('writes the flow as Mermaid, with names as text', () => {
  const html = page(
    `${game('<a data-flow-to="title"></a><a data-flow-to="title"></a>', `pause-menu='"end"'`)}<flow-substage name='"end"'></flow-substage>`,
  );
  expect(flowToMermaid(html).split('\n  ')).to.eql([
    'flowchart LR',
    'n0["title"]',
    'n1["game"]',
    'n2(["#34;end#34;"])',
    'n1 -.-> n2',
    'n1 --> n0',
  ]);
});

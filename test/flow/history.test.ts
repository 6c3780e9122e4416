import { expect } from 'chai';
import { describe, it } from 'node:test';
import { loggedFlow } from '../support/flows.js';

describe('history', () => {
  const menus = () =>
    loggedFlow(
      { title: {}, mode: { backtracks: true }, pick: { backtracks: true }, game: {} },
      { pause: {} },
      { initialData: 'first' },
    );

  it('goes back along backtracks stages with the data that each had', () => {
    const { flow } = menus();
    flow.transition('mode', 'versus');
    flow.transition('pick');
    expect(flow.snapshot.history).to.eql(['title', 'mode']);
    flow.backtrack();
    expect(flow.snapshot).to.deep.include({ stage: 'mode', data: 'versus', history: ['title'] });
    flow.backtrack('other');
    expect(flow.snapshot).to.deep.include({ stage: 'title', data: 'other', history: [] });
  });

  it('is cut by a recorded stage, kept by a restart and cleared by any other', () => {
    const { flow } = menus();
    for (let i = 0; i < 10; i++) for (const name of ['mode', 'pick']) flow.transition(name);
    flow.restart();
    expect(flow.snapshot.history).to.eql(['title', 'mode']);
    flow.transition('game');
    expect(flow.snapshot.history).to.eql([]);
  });

  it('restart unwinds, and enters a stage with its last data', () => {
    const { flow, log } = menus();
    flow.transition('game', { level: 3 });
    flow.pushSubstage('pause');
    log.length = 0;
    flow.restart();
    expect(log).to.eql(['-pause', '-game', '+game']);
    flow.transition('title');
    flow.restart('game');
    expect(flow.snapshot).to.deep.include({ stage: 'game', data: { level: 3 } });
  });
});

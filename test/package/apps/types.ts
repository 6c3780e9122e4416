// Compiled against the packed types. Each expected error is a mistake that the types must catch.
import { StateMachine, StateTable } from 'stageflow/actors';
import { Flow, type Stage } from 'stageflow/core';

const flow = new Flow({
  stages: { title: {}, game: { enter: (data: { level: number }) => data.level } },
  substages: { pause: {} },
  context: { lives: 3 },
  initialStage: 'title',
});
void flow.transition('title');
void flow.transition('game', { level: flow.context.lives });
// @ts-expect-error: no such stage
void flow.transition('gaem');
// @ts-expect-error: the data is missing
void flow.transition('game');
// @ts-expect-error: the data is wrong
void flow.transition('game', { level: 'one' });
// @ts-expect-error: it is a stage
void flow.pushSubstage('game');

declare global {
  interface FlowStages {
    title: undefined;
    results: { score: number };
  }
}

export default {
  enter(_, visit) {
    void visit.transition('results', { score: 1 });
    void document.querySelector('flow-root')?.flow.transition('title');
    // @ts-expect-error: the data is wrong
    void visit.transition('results', { points: 1 });
    // @ts-expect-error: no such stage
    void document.querySelector('flow-root')?.flow.transition('nowhere');
    visit.on(visit.element, 'flow-pause', ({ detail }) => detail.reason.length);
  },
} satisfies Stage;

new StateMachine(
  { x: 0 },
  { idle: { update: (owner, machine) => owner.x > 1 && machine.changeTo('run') }, run: {} },
)
  // @ts-expect-error: no such state
  .changeTo('walk');

// @ts-expect-error: no such state
export const table = new StateTable({ stand: { tics: 1, next: 'stnad' } });

export { StateMachine, type State, type States } from './state-machine.js';
export { StateTable, type TableActor, type TableState } from './state-table.js';

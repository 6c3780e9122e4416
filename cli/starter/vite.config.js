import { stageflow } from 'stageflow/vite';

// With this base the game runs from whatever path a portal gives it.
export default { base: './', plugins: [stageflow()] };

import 'stageflow';
import { createApp, h, ref } from 'vue';

createApp({
  setup() {
    const score = ref<number>();
    const entered = (event: CustomEvent) => (score.value = event.detail.visit.data.score);
    const play = { 'data-flow-to': 'results', 'data-flow-data': '{"score": 7}' };
    return () =>
      h('flow-root', [
        h(
          'flow-stage',
          { name: 'title' },
          h('flow-menu', [h('button', 'Nothing'), h('button', play, 'Play')]),
        ),
        h(
          'flow-stage',
          { name: 'results', backtracks: true, onFlowEnter: entered },
          h('p', `Score: ${score.value}`),
        ),
      ]);
  },
}).mount('main');

import { useState, useSyncExternalStore } from 'react';
import { createRoot } from 'react-dom/client';
import type { FlowRoot } from 'stageflow';
import 'stageflow';
import type {} from 'stageflow/jsx';

function Score({ root: { flow } }: { root: FlowRoot }) {
  const { stage, data } = useSyncExternalStore(flow.subscribe, () => flow.snapshot);
  return stage === 'results' && <p>Score: {(data as { score: number }).score}</p>;
}

function Game() {
  const [root, setRoot] = useState<FlowRoot | null>(null);
  return (
    <flow-root ref={setRoot}>
      <flow-stage name="title">
        <flow-menu>
          <button>Nothing</button>
          <button data-flow-to="results" data-flow-data='{"score": 7}'>
            Play
          </button>
        </flow-menu>
      </flow-stage>
      <flow-stage name="results" backtracks>
        {root && <Score root={root} />}
      </flow-stage>
    </flow-root>
  );
}

createRoot(document.querySelector('main')!).render(<Game />);

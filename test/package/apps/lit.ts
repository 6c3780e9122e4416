import { html, LitElement } from 'lit';
import { VisitController } from 'stageflow';

class Score extends LitElement {
  readonly #visits = new VisitController(this);

  override render() {
    return html`<p>Score: ${(this.#visits.visit?.data as { score: number } | undefined)?.score}</p>`;
  }
}

class Game extends LitElement {
  override render() {
    return html`<flow-root>
      <flow-stage name="title">
        <flow-menu>
          <button>Nothing</button>
          <button data-flow-to="results" data-flow-data='{"score": 7}'>Play</button>
        </flow-menu>
      </flow-stage>
      <flow-stage name="results" backtracks><game-score></game-score></flow-stage>
    </flow-root>`;
  }
}

customElements.define('game-score', Score);
customElements.define('game-shell', Game);
document.querySelector('main')!.append(new Game());

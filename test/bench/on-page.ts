const layOut = () => document.body.offsetHeight + document.activeElement.offsetTop;

/** A contestant that is on the page only in its own turn. `start` gets its box, and gives what makes one change. */
export function onPage(markup, start) {
  const box = document.createElement('div');
  box.style.cssText = 'width: 800px; height: 450px; contain: strict';
  let change;
  let turn = 0;
  return {
    async show() {
      box.innerHTML = markup;
      document.body.append(box);
      await box.querySelector('flow-root')?.ready;
      // As in play. On its first frame a stage is searched again for animations to hold.
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      change = start(box.firstChild);
      turn = 0;
      change(++turn % 2);
      change(++turn % 2);
      layOut();
    },
    hide: () => box.remove(),
    run(count) {
      while (count--) {
        change(++turn % 2);
        layOut();
      }
    },
  };
}

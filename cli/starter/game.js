// What you add to a visit stands still in a pause, and ends when the stage does.
export default {
  enter({ speed }, visit) {
    const pen = visit.element.querySelector('flow-canvas').canvas.getContext('2d');
    const { settings, saves } = visit.element.closest('flow-root');
    const star = { x: 60, y: 0 };
    const run = { score: 0 };
    let basket = 160;

    // The markup shows it, by data-flow-text="run.score".
    visit.show({ run });

    visit.add({
      // Sixty times a second, on any display.
      fixedUpdate() {
        const pace = visit.input.held('dash') ? 6 : 3;
        basket = Math.min(Math.max(basket + visit.input.axis('left', 'right') * pace, 0), 320);
        star.y += speed + run.score / 10;
        if (star.y < 168) return;
        if (Math.abs(star.x - basket) > settings.get('basket') / 2) return visit.transition('results', run);
        run.score++;
        if (run.score > (saves.get('best') ?? 0)) void saves.set('best', run.score);
        Object.assign(star, { x: 20 + Math.random() * 280, y: 0 });
      },
      // Once a frame.
      update() {
        const width = settings.get('basket');
        pen.fillStyle = '#1c2344';
        pen.fillRect(0, 0, 320, 180);
        pen.fillStyle = 'gold';
        pen.fillRect(star.x - 3, star.y - 3, 6, 6);
        pen.fillStyle = 'white';
        pen.fillRect(basket - width / 2, 170, width, 5);
      },
    });
  },
};

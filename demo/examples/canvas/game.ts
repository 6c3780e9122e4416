import type { Stage } from 'stageflow';

let score = 0;

export default {
  enter({ level }, visit) {
    const { canvas } = visit.element.querySelector('flow-canvas')!;
    const pen = canvas.getContext('2d')!;
    const comet = { x: 200, y: 270, size: 12 };
    const trail: (typeof comet)[] = [];
    let rocks: (typeof comet & { speed: number })[] = [];
    score = 0;

    visit.every(500 / level, () => {
      rocks.push({
        x: 1020,
        y: Math.random() * 540,
        size: 14 + Math.random() * 36,
        speed: 160 + Math.random() * 200 + score * 3,
      });
      score++;
    });

    const disc = (fill: string, { x, y, size }: typeof comet): void => {
      pen.fillStyle = fill;
      pen.beginPath();
      pen.arc(x, y, size, 0, Math.PI * 2);
      pen.fill();
    };

    visit.add({
      fixedUpdate(step) {
        comet.x = Math.min(Math.max(comet.x + visit.input.axis('left', 'right') * 380 * step, 0), 960);
        comet.y = Math.min(Math.max(comet.y + visit.input.axis('up', 'down') * 380 * step, 0), 540);
        if (trail.unshift({ ...comet }) > 30) trail.pop();
        rocks = rocks.filter((rock) => (rock.x -= rock.speed * step) > -60);
        if (rocks.some(({ x, y, size }) => Math.hypot(x - comet.x, y - comet.y) < size + comet.size))
          void visit.transition('results');
      },
      update() {
        pen.fillStyle = '#070a18';
        pen.fillRect(0, 0, 960, 540);
        trail.forEach(({ x, y, size }, age) =>
          disc('#ffc94d44', { x: x - age * 4, y, size: size * (1 - age / 30) }),
        );
        for (const rock of rocks) {
          disc('#565f8f', rock);
          disc('#434a73', { x: rock.x + rock.size / 3, y: rock.y - rock.size / 4, size: rock.size / 3 });
        }
        disc('#fff4d6', comet);
        pen.font = 'bold 28px system-ui';
        pen.fillText(String(score), 24, 44);
      },
    });
  },

  // However the run ends, the next stage gets the score.
  exit: (data) => data ?? { score },
} satisfies Stage<{ level: number }>;

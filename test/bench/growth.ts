const MOST = 15;
const MS = { ns: 1e-6, µs: 1e-3, ms: 1 };

/** Prints rows, and adds to each how many times longer ten times the size takes, going by the last row of the same work. */
export class Table {
  /** The rows that grow more than they may. */
  steep = [];
  #last = new Map();

  add(line) {
    const [, title, ours] = line.split(/ ?\| ?/);
    const [, amount, unit] = /^([\d.]+) (ns|µs|ms)$/.exec(ours) ?? [];
    const [work, size] = [title.replace(/\d+/, '#'), Number(/\d+/.exec(title))];
    const time = amount * MS[unit] * (title.includes('per actor') ? size : 1);
    const last = this.#last.get(work);
    const growth = last && size > last.size && (time / last.time) ** (1 / Math.log10(size / last.size));
    this.#last.set(work, { size, time });
    if (growth > MOST) this.steep.push(title);
    console.log(`${line} ${growth ? `${growth.toFixed(1)}×` : ''} |`);
  }

  finish() {
    console.log(
      this.steep.length ? `\nOver ${MOST}×: ${this.steep.join('; ')}.` : `\nNo row grows over ${MOST}×.`,
    );
  }
}

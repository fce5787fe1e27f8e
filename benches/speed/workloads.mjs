// The tables that the speed benchmark trains on, drawn from a seed.

export const EPOCHS = 30;

const workload = (rows, columns, grid, kind = "clusters") => ({ rows, columns, grid, kind });

export const WORKLOADS = {
  classroom: workload(1_000, 4, [14, 11]),
  sensors: workload(16_000, 50, [25, 15]),
  customers: workload(50_000, 20, [37, 30]),
  images: workload(5_000, 784, [20, 20]),
  spectrum: workload(16_000, 50, [25, 15], "spectrum"),
  noise: workload(16_000, 50, [25, 15], "noise"),
  crowd: workload(200_000, 20, [48, 41]),
  million: workload(1_000_000, 10, [40, 40]),
  atlas: workload(50_000, 20, [100, 100]),
};

/** Uniform draws from 0 to 1, by the SplitMix32 generator. */
function uniforms(seed) {
  let state = Math.imul(seed, 0x2c1b3c6d);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return (((bits ^ (bits >>> 15)) >>> 0) + 0.5) / 2 ** 32;
  };
}

const list = (length, item) => Array.from({ length }, (_, index) => item(index));
const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);

/** For each kind of table, a function that draws one row. */
const KINDS = {
  /** Twelve groups in up to six hidden dimensions, mixed into every column, plus noise. */
  clusters(columns, normal, uniform) {
    const hidden = Math.min(columns, 6);
    const centres = list(12, () => list(hidden, () => 3 * normal()));
    const mixing = list(columns, () => list(hidden, normal));
    return () => {
      const place = centres[Math.floor(12 * uniform())].map((centre) => centre + normal());
      return mixing.map((mix) => dot(mix, place) + 0.3 * Math.sqrt(hidden) * normal());
    };
  },

  /** Axis j of a random rotation has deviation j^−0.6, so that no few axes hold the data. */
  spectrum(columns, normal) {
    const rotation = [];
    while (rotation.length < columns) {
      let row = list(columns, normal);
      for (const earlier of rotation) {
        const along = dot(row, earlier);
        row = row.map((value, index) => value - along * earlier[index]);
      }
      const length = Math.hypot(...row);
      rotation.push(row.map((value) => value / length));
    }
    return () => {
      const place = list(columns, (axis) => normal() * (axis + 1) ** -0.6);
      return rotation.map((row) => dot(row, place));
    };
  },

  /** No structure at all. */
  noise: (columns, normal) => () => list(columns, normal),
};

/** The z-scored cells of a workload, row after row, with a share of them `missing` (NaN). */
export function generate({ rows, columns, kind, missing = 0 }, seed) {
  const uniform = uniforms(seed);
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const draw = KINDS[kind](columns, normal, uniform);
  const cells = new Float32Array(rows * columns);
  for (let row = 0; row < rows; row++) cells.set(draw(), row * columns);

  const sums = new Float64Array(columns);
  const squares = new Float64Array(columns);
  cells.forEach((value, index) => {
    sums[index % columns] += value / rows;
    squares[index % columns] += (value * value) / rows;
  });
  return cells.map((value, index) => {
    const mean = sums[index % columns];
    const deviation = Math.sqrt(squares[index % columns] - mean * mean);
    return uniform() < missing ? Number.NaN : (value - mean) / deviation;
  });
}

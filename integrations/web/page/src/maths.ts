const DIRECTIONS = Array.from({ length: 16 }, (_, at) => [Math.cos((at * Math.PI) / 8), Math.sin((at * Math.PI) / 8)]);

export function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

export function smoothstep(from: number, to: number, value: number): number {
  const share = clamp((value - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}

/** The remainder that is never negative. */
export function wrap(value: number, period: number): number {
  return value - period * Math.floor(value / period);
}

function ramp(col: number, row: number, x: number, y: number): number {
  const hash = Math.imul(col, 0x27d4eb2d) ^ Math.imul(row, 0x165667b1);
  const direction = DIRECTIONS[Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> 28];
  return direction[0] * (x - col) + direction[1] * (y - row);
}

/** Gradient noise from about -1 to 1, with features one unit across. */
export function noise(x: number, y: number): number {
  const col = Math.floor(x);
  const row = Math.floor(y);
  const across = smoothstep(0, 1, x - col);
  const above = mix(ramp(col, row, x, y), ramp(col + 1, row, x, y), across);
  const below = mix(ramp(col, row + 1, x, y), ramp(col + 1, row + 1, x, y), across);
  return 1.5 * mix(above, below, smoothstep(0, 1, y - row));
}

/** Noise with finer and finer detail. Each octave is turned, to hide the grid. */
export function fractal(x: number, y: number, octaves: number): number {
  return octaves === 0 ? 0 : noise(x, y) + 0.5 * fractal(1.6 * x + 1.2 * y + 7, 1.6 * y - 1.2 * x, octaves - 1);
}

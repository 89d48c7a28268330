// For a game that keeps hex-world's own classes, as `HexWorld` and its map generator do.

import { FrostlineError, invalid } from '../error.js';
import { type ClimateCells, SeasonCycle, type SeasonOptions } from './season-cycle.js';

/** What hex-world's cycle keeps of its options, under the same names. They never change. */
const SETTINGS = [
  'scope', 'polarAmplitude', 'equatorAmplitude', 'localSummer', 'localAmplitude', 'localVariation', 'hemisphere',
  'snowThreshold', 'band', 'accumulationRate', 'meltRate',
] as const;

interface TheirCycle {
  readonly phase: number;
  apply(climate: never, seconds?: number): void;
}

/** Ours, with the settings of one of theirs. There is none if a setting is past frostline's limits. */
function alike(theirs: SeasonOptions): SeasonCycle | undefined {
  try {
    return new SeasonCycle(Object.fromEntries(SETTINGS.map((name) => [name, theirs[name]])));
  } catch (error) {
    if (error instanceof FrostlineError) return undefined;
    throw error;
  }
}

/**
 * Has every one of hex-world's own cycles step with frostline's engine, including those that a `HexWorld` makes. Call it once,
 * with hex-world's `SeasonCycle` class. It returns a function that undoes it.
 */
export function accelerate(Theirs: new () => TheirCycle): () => void {
  const sample = typeof Theirs === 'function' ? new Theirs() : {};
  const missing = SETTINGS.find((name) => !(name in sample));
  if (missing) throw invalid(`accelerate needs hex-world's SeasonCycle class, but what this makes has no ${missing}`);
  const prototype = Theirs.prototype as { apply: (this: TheirCycle, climate: ClimateCells, seconds?: number) => void };
  const [own, cycles] = [prototype.apply, new WeakMap<TheirCycle, SeasonCycle | undefined>()];
  prototype.apply = function (climate, seconds) {
    if (!cycles.has(this)) cycles.set(this, alike(this));
    const ours = cycles.get(this);
    if (!ours) return own.call(this, climate, seconds);
    ours.setPhase(this.phase);
    ours.apply(climate, seconds);
  };
  return () => (prototype.apply = own);
}

/**
 * Gives one of our objects the type of hex-world's class, where TypeScript asks for that. Those classes have private members, which
 * no other class can match. This checks all the public ones, and does nothing at run time.
 */
export function asHexWorld<Theirs extends object>(ours: NoInfer<{ [Name in keyof Theirs]: Theirs[Name] }>): Theirs {
  return ours;
}

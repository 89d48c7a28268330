// Starting the WebAssembly, and holding on to its objects.

import { FrostlineError } from './error.js';
import text from './wasm/cpu-bytes.js';
import * as cpuBuild from './wasm/cpu.js';
import { decompress, join } from './wasm/unpack.js';

/** What the CPU's build and the GPU's both have. */
export interface Build {
  Cycle: { fromBytes(bytes: Uint8Array): unknown };
  HeightMap: { fromBytes(bytes: Uint8Array): unknown };
  Inputs: new (isHex: boolean) => cpuBuild.Inputs;
  memory: WebAssembly.Memory;
}

let started: (typeof cpuBuild & Build) | undefined;

/** The CPU engine. It starts at once, so that nothing which uses it has to wait. */
export function cpu(): typeof cpuBuild & Build {
  return (started ??= Object.freeze({ ...cpuBuild, memory: cpuBuild.initSync({ module: decode(text) }).memory }));
}

/** Makes `load` run once, or again after it has failed, as a download may. */
export function once<Loaded>(load: () => Promise<Loaded>): () => Promise<Loaded> {
  let loading: Promise<Loaded> | undefined;
  const forget = (error: unknown): never => {
    loading = undefined;
    throw error;
  };
  return () => (loading ??= load().catch(forget));
}

/** The WebAssembly that a build's text holds. */
export function decode(text: string): Uint8Array<ArrayBuffer> {
  return join(decompress(text));
}

/** An object in a build's memory. The garbage collector frees it in the end, and `free` does so now. */
export class Handle<Raw extends { free(): void }> {
  #raw: Raw | undefined;
  readonly #what: string;

  constructor(raw: Raw, what: string) {
    this.#raw = raw;
    this.#what = what;
    // Vue puts a `Proxy` around any object that is not frozen, and private fields cannot be reached through one.
    Object.freeze(this);
  }

  get raw(): Raw {
    if (!this.#raw) throw new FrostlineError('Disposed', `this ${this.#what} has been disposed`);
    return this.#raw;
  }

  get isLive(): boolean {
    return this.#raw !== undefined;
  }

  free(): void {
    this.#raw?.free();
    this.#raw = undefined;
  }
}

/** Calls `use` with one of the CPU build's objects, or in another build with a copy of it. */
export function lend<Raw extends { toBytes(): Uint8Array; free(): void }, Result>(
  build: Build,
  kind: 'Cycle' | 'HeightMap',
  raw: Raw,
  use: (raw: Raw) => Result,
): Result {
  if (build === cpu()) return use(raw);
  const copy = build[kind].fromBytes(raw.toBytes()) as Raw;
  try {
    return use(copy);
  } finally {
    copy.free();
  }
}

/** A view of a build's memory, which is good until the next call. */
export function wordsAt({ memory }: Build, address: number, count: number): Int32Array {
  // An address past 2 GiB arrives as a negative number.
  return new Int32Array(memory.buffer, address >>> 0, count);
}

/** The same, a byte at a time. */
export function bytesAt({ memory }: Build, address: number, count: number): Uint8Array<ArrayBuffer> {
  return new Uint8Array(memory.buffer, address >>> 0, count);
}

/** WebAssembly would quietly turn -1, 2.5 or "x" into some other size. */
export function checkSize(width: number, height: number): void {
  if (width >>> 0 !== width || height >>> 0 !== height) {
    throw new FrostlineError('InvalidSize', `the size is ${width}x${height}, but must be whole numbers of cells`);
  }
}

/** As the `frostline` command prints a checksum. */
export function hex(checksum: bigint): string {
  return checksum.toString(16).padStart(16, '0');
}

import { cpu, wordsAt } from '../engine.js';
import { invalid } from '../error.js';
import type * as wasm from '../wasm/cpu.js';

let list: wasm.Writes | undefined;

/** What an engine has written since it was last asked, for {@link Marker.copy}. It is good until the next call. */
function takeWrites(engine: wasm.Climate): Int32Array {
  engine.takeWrites((list ??= new (cpu().Writes)()));
  return wordsAt(cpu(), list.address(), 2 * list.count());
}

/** Makes an engine's writes to some cells. A subclass also notes where they were. */
export class Marker {
  /** Each write is a cell and its value, or `~start` and `end` of a run in `from`. It starts at the place `next`. */
  copy(cells: Int32Array, from: Int32Array, writes: Int32Array, next = 0): void {
    for (; next < writes.length; next += 2) {
      const at = writes[next];
      if (at >= 0) cells[at] = writes[next + 1];
      else cells.set(from.subarray(~at, writes[next + 1]), ~at);
      this.mark?.(at >= 0 ? at : ~at, at >= 0 ? at + 1 : writes[next + 1]);
    }
  }

  /** Notes that the cells from `start` up to `end` have changed. */
  mark?(start: number, end: number): void;
}

/**
 * The engine behind a game's bytes. The engine's memory moves when it grows, so the two are copies, and each call brings over the
 * cells that it changed.
 */
export class Twin {
  readonly bytes: Uint8Array;
  /** Whether the game holds the bytes, and so may write to them without a word. */
  isShared = false;
  /** Whether it has said that it wrote to them. */
  isWritten = false;
  /** There is none until it is needed, nor after `free`. */
  engine: wasm.Climate | undefined;

  readonly #cells: Int32Array;
  readonly #width: number;
  readonly #marker: Marker;

  constructor(bytes: Uint8Array, width: number, height: number, marker = new Marker()) {
    if (!ArrayBuffer.isView(bytes) || bytes.byteLength !== 4 * width * height || bytes.byteOffset % 4 !== 0) {
      throw invalid('the climate must be a ClimateData, with a width, a height, and four bytes of rawData for each cell');
    }
    this.bytes = bytes;
    this.#cells = new Int32Array(bytes.buffer, bytes.byteOffset, width * height);
    this.#width = width;
    this.#marker = marker;
    // Vue leaves a sealed object without a `Proxy`, through which private fields cannot be reached.
    Object.seal(this);
  }

  /** Takes on an engine whose cells have never been asked for. */
  adopt(engine: wasm.Climate): void {
    this.engine = engine;
    this.change(() => {});
  }

  /** Has the engine do something, and brings over what that changed. */
  change(call: (engine: wasm.Climate) => void): void {
    const engine = this.current();
    call(engine);
    const writes = takeWrites(engine);
    this.#marker.copy(this.#cells, this.#cellsOf(engine), writes);
  }

  /** The engine, once it has everything that the game has written. */
  current(): wasm.Climate {
    if (this.engine && !this.isWritten && !this.isShared) return this.engine;
    const [own, width] = [this.#cells, this.#width];
    // A new engine starts at 0, which says nothing of what the texture holds.
    if (!this.engine) this.#marker.mark?.(0, own.length);
    const engine = (this.engine ??= cpu().Climate.blank(width, own.length / width));
    let theirs = this.#cellsOf(engine);
    for (let at = firstDifference(own, theirs, 0); at < own.length; at = firstDifference(own, theirs, at)) {
      const row = Math.floor(at / width);
      for (; at < (row + 1) * width; at++) if (own[at] !== theirs[at]) this.#marker.mark?.(at, at + 1);
      engine.writeRow(row, this.bytes.subarray(4 * row * width, 4 * at));
      theirs = this.#cellsOf(engine);
    }
    // The two copies agree now, so there is nothing to bring back.
    takeWrites(engine);
    this.isWritten = false;
    return engine;
  }

  free(): void {
    this.engine?.free();
    this.engine = undefined;
  }

  /** The engine's cells, until its next call. */
  #cellsOf(engine: wasm.Climate): Int32Array {
    return wordsAt(cpu(), engine.cellsAddress(), this.#cells.length);
  }
}

function firstDifference(one: Int32Array, other: Int32Array, at: number): number {
  while (at < one.length && one[at] === other[at]) at++;
  return at;
}

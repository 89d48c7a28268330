import { DataTexture, type EventListener, NearestFilter, RGBAFormat, type TextureEventMap } from 'three';

import { Marker } from './twin.js';

/** Changes this near to one another share a range, in cells. Each range is a call to WebGL. */
const GAP = 8;

/** Past this many writes at once, the calls would cost more than sending each write's whole block. */
const SCATTERED = 4096;

/** A block is 256 cells, which have 8 words of bits. Its flag says whether some of them have changed, or all. */
const BLOCK = 256;
const WORDS = 8;
const SOME = 1;
const ALL = 2;

/** Keeps a three.js texture in step with some cells, by sending it only those that changed. */
export class Uploader extends Marker {
  readonly texture: DataTexture;
  readonly #count: number;
  readonly #width: number;
  /** A bit for each cell that has changed since the last upload. */
  readonly #changed: Int32Array;
  /** A flag for each block, so that the quiet parts of a large map are passed over. */
  readonly #blocks: Uint8Array;
  #hasChanges = false;
  /** Whether a renderer is owed the whole texture. Its list of ranges stays empty until it has taken that. */
  #isWhole = true;
  #isSending = false;

  constructor(bytes: Uint8Array, width: number, height: number) {
    super();
    this.#count = width * height;
    this.#width = width;
    this.#blocks = new Uint8Array(Math.ceil(this.#count / BLOCK));
    this.#changed = new Int32Array(WORDS * this.#blocks.length);
    this.texture = new ClimateTexture(bytes, width, height, () => this.#isSending || this.#oweAll());
    this.texture.onUpdate = () => (this.#isWhole = false);
    this.texture.magFilter = this.texture.minFilter = NearestFilter;
    this.texture.needsUpdate = true;
    // As in `Twin`.
    Object.seal(this);
  }

  get hasChanges(): boolean {
    return this.#hasChanges;
  }

  override copy(cells: Int32Array, from: Int32Array, writes: Int32Array): void {
    const isScattered = writes.length / 2 > SCATTERED;
    this.#hasChanges ||= isScattered;
    super.copy(cells, from, writes, isScattered ? scatter(cells, this.#blocks, writes) : 0);
  }

  override mark(start: number, end: number): void {
    const first = start >> 5;
    const last = (end - 1) >> 5;
    // A shift counts only its lowest five bits, which are the place in the word.
    const head = -1 << start;
    const tail = -1 >>> -end;
    if (first === last) {
      this.#changed[first] |= head & tail;
    } else {
      this.#changed[first] |= head;
      this.#changed.fill(-1, first + 1, last);
      this.#changed[last] |= tail;
    }
    for (let block = start >> 8; block <= (end - 1) >> 8; block++) this.#blocks[block] |= SOME;
    this.#hasChanges = true;
  }

  /** Has the next render upload the cells that were marked. */
  send(): void {
    if (!this.hasChanges) return;
    this.#listRanges();
    this.#isSending = true;
    this.texture.needsUpdate = true;
    this.#isSending = false;
  }

  /** When a game asks for an upload itself, it means the whole texture, whatever ranges are waiting. */
  #oweAll(): void {
    this.#isWhole = true;
    this.#listRanges();
  }

  #listRanges(): void {
    // Before r177 a texture has no ranges, and is always uploaded whole.
    const ranges = (this.texture.updateRanges as Range[] | undefined) ?? [];
    // A renderer empties the list as it uploads, so whatever is still in it is still owed.
    for (const { start, count } of ranges.splice(0)) this.mark(start / 4, (start + count) / 4);
    const [blocks, changed, cells, width] = [this.#blocks, this.#changed, this.#count, this.#width];
    let start = 0;
    let end = 0;
    const extend = (from: number, to: number): void => {
      if (end === 0 || from - end > GAP) {
        addByRows(ranges, start, end, width);
        start = from;
      }
      end = Math.max(end, to);
    };
    for (let block = 0; block < blocks.length; block++) {
      const flag = blocks[block];
      if (flag & ALL) extend(BLOCK * block, Math.min(BLOCK * (block + 1), cells));
      for (let word = WORDS * block; flag & SOME && word < WORDS * (block + 1); word++) {
        const bits = changed[word];
        if (bits !== 0) extend(32 * word + 31 - Math.clz32(bits & -bits), 32 * word + 32 - Math.clz32(bits));
        changed[word] = 0;
      }
    }
    addByRows(ranges, start, end, width);
    if (this.#isWhole) ranges.length = 0;
    blocks.fill(0);
    this.#hasChanges = false;
  }
}

/**
 * Makes the lone writes that a list starts with, and gives the place of the next. There are tens of thousands in a frame,
 * and a loop this small runs twice as fast.
 */
function scatter(cells: Int32Array, blocks: Uint8Array, writes: Int32Array): number {
  let next = 0;
  for (; next < writes.length && writes[next] >= 0; next += 2) {
    const at = writes[next];
    cells[at] = writes[next + 1];
    blocks[at >> 8] = ALL;
  }
  return next;
}

type Range = DataTexture['updateRanges'][number];

/** three.js takes a range to lie within one row, and to count bytes. */
function addByRows(ranges: Range[], start: number, end: number, width: number): void {
  for (let stop; start < end; start = stop) {
    stop = Math.min(end, start - (start % width) + width);
    ranges.push({ start: 4 * start, count: 4 * (stop - start) });
  }
}

/** The settings of a texture that a game might change. */
const SETTINGS = [
  'wrapS', 'wrapT', 'magFilter', 'minFilter', 'anisotropy', 'internalFormat', 'generateMipmaps', 'premultiplyAlpha', 'flipY',
  'unpackAlignment', 'colorSpace',
] as const;

/** A texture that says when it must be uploaded whole. */
class ClimateTexture extends DataTexture {
  readonly onAsked: (() => void) | undefined;

  constructor(bytes?: Uint8Array, width?: number, height?: number, onAsked?: () => void) {
    super(bytes, width, height, RGBAFormat);
    this.onAsked = onAsked;
    // A renderer also starts on a blank copy when a setting has changed. It reads the ranges just before it fills that.
    const ranges = this.updateRanges as Range[] | undefined;
    let known: string | undefined;
    const get = (): Range[] | undefined => {
      const [before, now] = [known, SETTINGS.map((name) => this[name]).join()];
      known = now;
      if (before !== undefined && before !== now) onAsked?.();
      return ranges;
    };
    Object.defineProperty(this, 'updateRanges', { get });
  }

  override set needsUpdate(value: boolean) {
    super.needsUpdate = value;
    if (value) this.onAsked?.();
  }

  /**
   * A renderer starts to listen for `dispose` just before it makes its own copy: at first use, after a lost context, and
   * after `dispose`. That copy is blank, and would get only the ranges that are waiting.
   */
  override addEventListener<Type extends 'dispose'>(
    type: Type,
    listener: EventListener<TextureEventMap[Type], Type, this>,
  ): void {
    this.onAsked?.();
    super.addEventListener(type, listener);
  }
}

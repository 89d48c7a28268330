// Sorts a WebAssembly module's bytes into streams of like with like, and back. They then compress by a further tenth.

const [REST, OPCODES, READS, WRITES, CONSTANTS, OFFSETS, BRANCHES, CALLS, FLOATS] = Array(9).keys();
const STREAMS = 9;

/** How many numbers follow each of the first opcodes that have the prefix 0xfc. Each later one has one. */
const AFTER_FC = [0, 0, 0, 0, 0, 0, 0, 0, 2, 1, 2, 1, 2, 1, 2];

/**
 * Goes through a module, taking each byte of a stream from `take` and handing it to `give`.
 *
 * In the streams, a local variable is named by how many others have been used since it was. `rename` turns one form into the
 * other, given the variables from the latest on.
 * @param {(stream: number) => number | undefined} take
 * @param {(stream: number, byte: number) => void} give
 * @param {(latest: number[], name: number) => [given: number, place: number]} rename
 */
function walk(take, give, rename) {
  const bytes = (stream, count = 1) => {
    let byte;
    for (; count > 0 && (byte = take(stream)) !== undefined; count--) give(stream, byte);
    return byte;
  };
  // Seven bits to a byte, from the lowest.
  const number = (stream, next = bytes) => {
    let [sum, scale, byte] = [0, 1, 128];
    for (; byte > 127; scale *= 128) sum += ((byte = next(stream)) & 127) * scale;
    return sum;
  };
  const numbers = (stream, count) => {
    while (count-- > 0) number(stream);
  };
  const local = (stream, latest) => {
    let [given, place] = rename(latest, number(stream, take));
    const name = latest[place];
    latest.copyWithin(1, 0, place)[0] = name;
    for (; given > 127; given >>= 7) give(stream, (given & 127) | 128);
    give(stream, given);
  };
  const access = () => (number(OPCODES), number(OFFSETS));
  const vector = (code) => {
    if (code <= 11 || (code >= 84 && code <= 93)) access();
    if (code === 12 || code === 13) bytes(FLOATS, 16);
    if ((code >= 21 && code <= 34) || (code >= 84 && code <= 91)) bytes(OPCODES);
  };
  const body = () => {
    number(REST);
    // No function has as many parameters as this.
    let locals = 32;
    for (let runs = number(OPCODES); runs > 0; runs--, bytes(OPCODES)) locals += number(OPCODES);
    const latest = [...Array(locals).keys()];
    for (let depth = 1; depth > 0; ) {
      const code = bytes(OPCODES);
      if (code >= 0x20 && code <= 0x22) local(code === 0x20 ? READS : WRITES, latest);
      else if (code >= 0x28 && code <= 0x3e) access();
      else if (code === 0x41 || code === 0x42) number(CONSTANTS);
      else if (code === 0x43 || code === 0x44) bytes(FLOATS, code === 0x43 ? 4 : 8);
      else if (code >= 2 && code <= 4) depth += (number(OPCODES), 1);
      else if (code === 0x0b) depth--;
      else if (code >= 0x0c && code <= 0x0e) numbers(BRANCHES, code === 0x0e ? number(BRANCHES) + 1 : 1);
      else if (code === 0x10 || code === 0x11) numbers(CALLS, code - 0x0f);
      else if ((code >= 0x23 && code <= 0x26) || code === 0x3f || code === 0x40 || code === 0xd0 || code === 0xd2) number(OPCODES);
      else if (code === 0x1c) numbers(OPCODES, 2);
      else if (code === 0xfc) numbers(OPCODES, AFTER_FC[number(OPCODES)] ?? 1);
      else if (code === 0xfd) vector(number(OPCODES));
      else if (code === undefined) throw new Error('the WebAssembly has an instruction that streams.js does not know');
    }
  };
  bytes(REST, 8);
  for (let section; (section = bytes(REST)) !== undefined; ) {
    const size = number(REST);
    if (section !== 10) bytes(REST, size);
    else for (let functions = number(REST); functions > 0; functions--) body();
  }
}

/** The end of each stream and the module's length, in four bytes each; and then the streams. @param {Uint8Array} module */
export function split(module) {
  const streams = Array.from({ length: STREAMS }, () => []);
  let [at, end] = [0, 4 * (STREAMS + 1)];
  walk(() => module[at++], (stream, byte) => streams[stream].push(byte), (latest, name) => Array(2).fill(latest.indexOf(name)));
  const header = Uint32Array.of(...streams.map(({ length }) => (end += length)), module.length);
  return Uint8Array.from([...new Uint8Array(header.buffer), ...streams.flat()]);
}

/** @param {Uint8Array} bytes */
export function join(bytes) {
  const ends = new Uint32Array(bytes.slice(0, 4 * (STREAMS + 1)).buffer);
  const [places, module] = [Uint32Array.of(ends.byteLength, ...ends), new Uint8Array(ends[STREAMS])];
  let at = 0;
  const take = (stream) => (places[stream] < ends[stream] ? bytes[places[stream]++] : undefined);
  walk(take, (_, byte) => (module[at++] = byte), (latest, place) => [latest[place], place]);
  return module;
}

// The decompressor that goes into the package. lzma1's own entry would bring its compressor too.

import { Decoder } from '../node_modules/lzma1/lib/decoder.js';
import { InputBuffer, OutputBuffer } from '../node_modules/lzma1/lib/streams.js';

export { join } from './streams.js';

/** @param {string} text The bytes, in base64. */
export function decompress(text) {
  const packed = atob(text);
  const bytes = new Uint8Array(packed.length).map((_, at) => packed.charCodeAt(at));
  const output = new OutputBuffer(4 * bytes.length);
  new Decoder().decompress(new InputBuffer(bytes), output);
  return output.toArray();
}

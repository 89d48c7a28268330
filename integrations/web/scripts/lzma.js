// The decompressor that goes into the package. lzma1's own entry would bring its compressor too.

import { Decoder } from '../node_modules/lzma1/lib/decoder.js';
import { InputBuffer, OutputBuffer } from '../node_modules/lzma1/lib/streams.js';

/** @param {Uint8Array} bytes */
export function decompress(bytes) {
  const output = new OutputBuffer(4 * bytes.length);
  new Decoder().decompress(new InputBuffer(bytes), output);
  return output.toArray();
}

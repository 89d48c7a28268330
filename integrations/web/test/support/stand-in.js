// Stands in for hex-world's two classes, in the tests and the benchmark. It has the fields that theirs have, and steps every cell.

import { DataTexture } from 'three';

export class ClimateData {
  dirty = false;

  constructor(width, height) {
    Object.assign(this, { width, height, rawData: new Uint8Array(4 * width * height) });
    this.texture = new DataTexture(this.rawData, width, height);
  }

  markDirty() {
    this.dirty = true;
  }

  update() {
    if (this.dirty) this.texture.needsUpdate = true;
    this.dirty = false;
  }
}

const USUAL = {
  phase: 0.25, scope: 'continental', polarAmplitude: 0.55, equatorAmplitude: 0.08, localSummer: 0.78, localAmplitude: 0.72,
  localVariation: 0.1, hemisphere: 'both', snowThreshold: 0.22, band: 0.1, accumulationRate: 0.35, meltRate: 0.5,
};

/** It does only the usual scope and hemisphere. */
export class SeasonCycle {
  constructor(options) {
    Object.assign(this, USUAL, options);
  }

  advance(seconds) {
    this.phase = (this.phase + seconds / 960) % 1;
  }

  apply(climate, seconds = Infinity) {
    const { width, height, rawData: bytes } = climate;
    const [up, down, winter] = [this.accumulationRate * seconds, this.meltRate * seconds, (1 + Math.cos(2 * Math.PI * this.phase)) / 2];
    const { snowThreshold, band, polarAmplitude, equatorAmplitude } = this;
    for (let row = 0, at = 0; row < height; row++) {
      const cooling = winter * (equatorAmplitude + (polarAmplitude - equatorAmplitude) * Math.abs(1 - (2 * row) / height));
      for (let col = 0; col < width; col++, at += 4) {
        const effective = bytes[at] / 255 - cooling;
        const cold = Math.min(Math.max((snowThreshold - effective) / band, 0), 1);
        const snow = bytes[at + 2] / 255;
        bytes[at + 2] = Math.round(255 * Math.min(Math.max(cold * cold * (3 - 2 * cold), snow - down), snow + up));
        bytes[at + 3] = Math.round(255 * Math.min(Math.max(effective, 0), 1));
      }
    }
    climate.markDirty();
  }
}

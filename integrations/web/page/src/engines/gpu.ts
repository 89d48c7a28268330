import { openGpu } from 'frostline';

import { withMap } from '../scenes/scene';
import type { Engine } from './engine';

/** Rejects where there is no WebGPU. */
export async function gpuEngine(onLost: () => void): Promise<Engine> {
  const gpu = await openGpu();
  void gpu.device.lost.then(onLost);
  const canvas = document.createElement('canvas');
  // A software adapter takes microseconds over each pixel.
  const isSoftware = gpu.device.adapterInfo?.isFallbackAdapter;
  return {
    name: isSoftware ? 'WebGPU engine, on a software adapter' : 'WebGPU engine',
    canvas,
    pixels: isSoftware ? { moving: 40_000, still: 1e6 } : { moving: 1.3e6, still: 5e6 },
    async run(scene, grid) {
      const climate = await gpu.upload(grid);
      const preview = withMap(scene, (map) => gpu.preview(map));
      grid.dispose();
      return {
        climate,
        async draw(seasons, view) {
          climate.update();
          preview.draw(canvas, climate, seasons, view);
          await gpu.device.queue.onSubmittedWorkDone();
        },
        dispose() {
          preview.dispose();
          climate.dispose();
        },
      };
    },
  };
}

import { Clouds } from './clouds';
import type { Engine } from './engine';
import { Landscape } from './landscape';

/** Paints one pixel to a cell, and has Canvas 2D scale that. `why` says why WebGPU is not in use. */
export function cpuEngine(why: string): Engine {
  const canvas = document.createElement('canvas');
  const screen = canvas.getContext('2d')!;
  return {
    name: `CPU engine, as ${why}`,
    canvas,
    pixels: { moving: 6e5, still: 2e6 },
    run(scene, climate) {
      const { width, height, wraps } = scene;
      const [landscape, clouds] = [new Landscape(scene), new Clouds(scene)];
      const image = new ImageData(width, height);
      const picture = new OffscreenCanvas(width, height).getContext('2d')!;
      let painted: number | undefined;
      return Promise.resolve({
        climate,
        draw(seasons, { corner: [left, top], unitsPerPixel }) {
          if (painted !== climate.version) {
            landscape.paint(image.data, climate, seasons);
            if (climate.simulationOptions) clouds.paint(image.data, climate, seasons);
            picture.putImageData(image, 0, 0);
            painted = climate.version;
          }
          screen.clearRect(0, 0, canvas.width, canvas.height);
          // Whole pixels, or a line would show where one lap meets the next.
          const edge = (lap: number): number => Math.round((lap * width - left) / unitsPerPixel);
          for (const lap of wraps ? [-1, 0, 1] : [0]) {
            screen.drawImage(picture.canvas, edge(lap), -top / unitsPerPixel, edge(lap + 1) - edge(lap), height / unitsPerPixel);
          }
          return Promise.resolve();
        },
        dispose: () => climate.dispose(),
      });
    },
  };
}

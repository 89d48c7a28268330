import { Clouds } from './clouds';
import type { Engine } from './engine';
import { coastOf, falseColour } from './false-colour';
import { Landscape } from './landscape';
import { Rivers } from './rivers';

function pictureOf(image: ImageData, canvas = new OffscreenCanvas(image.width, image.height)): OffscreenCanvas {
  if (canvas.width !== image.width) Object.assign(canvas, { width: image.width, height: image.height });
  canvas.getContext('2d')!.putImageData(image, 0, 0);
  return canvas;
}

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
      const [landscape, clouds, rivers] = [new Landscape(scene), new Clouds(scene), new Rivers(scene)];
      const [image, picture] = [new ImageData(width, height), new OffscreenCanvas(width, height)];
      let [painted, coast]: [string?, OffscreenCanvas?] = [];
      return Promise.resolve({
        climate,
        draw(seasons, { corner: [left, top], unitsPerPixel, layer = 'landscape' }, isStill) {
          const wanted = `${climate.version} ${layer}`;
          if (layer === 'landscape' && painted !== wanted) {
            landscape.paint(image.data, climate, seasons);
            if (climate.simulationOptions) clouds.paint(image.data, climate, seasons);
            pictureOf(image, picture);
            painted = wanted;
          } else if (layer !== 'landscape' && painted !== wanted) {
            pictureOf(falseColour(climate, layer, isStill), picture);
            painted = isStill ? wanted : undefined;
          }
          screen.clearRect(0, 0, canvas.width, canvas.height);
          // Whole pixels, or a line would show where one lap meets the next.
          const edge = (lap: number): number => Math.round((lap * width - left) / unitsPerPixel);
          for (let lap = wraps ? Math.floor(left / width) : 0; wraps ? edge(lap) < canvas.width : lap === 0; lap++) {
            screen.setTransform((edge(lap + 1) - edge(lap)) / width, 0, 0, 1 / unitsPerPixel, edge(lap), -top / unitsPerPixel);
            screen.drawImage(picture, 0, 0, width, height);
            if (layer === 'landscape') rivers.draw(screen, climate, isStill);
            else screen.drawImage((coast ??= pictureOf(coastOf(scene))), 0, 0);
          }
          screen.resetTransform();
          return Promise.resolve();
        },
        dispose: () => climate.dispose(),
      });
    },
  };
}

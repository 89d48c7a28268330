// The choice of layer, and its key of colours.

import { type PreviewLayer, legend } from 'frostline';

import type { Model } from '../world';
import { byId, html } from './dom';

/** Each name is followed by its unit, if it does not run from 0 to 1. */
const LAYERS: Record<Model, Partial<Record<PreviewLayer, string>>> = {
  simulated: {
    landscape: 'Landscape', celsius: 'Air, °C', precipitationMmPerDay: 'Rain and snow, mm a day', cloud: 'Cloud', wind: 'Wind, m/s',
    sunlight: 'Sun', fog: 'Fog', snowCm: 'Snow, cm', iceCm: 'Ice, cm', wetness: 'Mud', soilWater: 'Soil water', leaves: 'Leaves',
    growth: 'Growth', floodCm: 'Flood, cm',
  },
  classic: { landscape: 'Landscape', effectiveTemperature: 'Warmth', temperature: 'Base warmth', moisture: 'Moisture', snowDepth: 'Snow' },
};

/** Offers a model's layers, and gives the chosen one. One that the model lacks gives way to the landscape. */
export function showLayers(model: Model): PreviewLayer {
  const [choice, colours, names] = [byId<HTMLSelectElement>('layer'), byId('colours'), LAYERS[model]];
  const layer = choice.value in names ? (choice.value as PreviewLayer) : 'landscape';
  if (choice.dataset.model !== model) {
    choice.replaceChildren(...Object.entries(names).map(([value, name]) => new Option(name.split(',')[0], value)));
    [choice.value, choice.dataset.model] = [layer, model];
  }
  colours.hidden = layer === 'landscape';
  colours.firstElementChild!.textContent = names[layer]!;
  colours.lastElementChild!.replaceChildren(...legend(layer).map(({ value, colour }) => {
    const stop = html('li', String(Number(value.toFixed(1))).replace('-', '−'));
    stop.style.borderColor = `rgb(${colour.join(' ')})`;
    return stop;
  }));
  return layer;
}

// The panel about the cell that is pointed at.

import { type Pair, WATER_FREEZE_POINT } from 'frostline';

import { DAYS, dayAt } from '../calendar';
import { wrap } from '../maths';
import type { World } from '../world';
import { type Year, drawChart } from './chart';
import { byId, html, setText } from './dom';
import { inWords } from './words';

interface Report {
  title: string;
  weather?: string;
  readings: Record<string, string>;
  year: Year;
}

const FORECASTS = 48;

function whole(value: number): string {
  return String(Math.round(value)).replace('-', '−');
}

function percent(share: number): string {
  return `${whole(100 * share)}%`;
}

/** Round numbers from below the coldest month to above the warmest. They take in 0. */
function ticksFor(celsius: number[]): number[] {
  const [least, most] = [Math.min(0, ...celsius), Math.max(0, ...celsius)];
  const step = most - least > 50 ? 20 : 10;
  const [first, last] = [Math.floor(least / step), Math.floor(most / step) + 1];
  return Array.from({ length: last - first + 1 }, (_, at) => (first + at) * step);
}

function simulated({ climate }: World, [col, row]: Pair): Report {
  const [now, normals, river] = [climate.conditions(col, row)!, climate.normals(col, row)!, climate.river(col, row)];
  const isLand = normals.surface === 'land';
  const wettest = 100 * Math.floor(Math.max(...normals.monthlyPrecipitationMm) / 100 + 1);
  const ground: Report['readings'] = isLand
    ? { Mud: percent(now.wetness), Soil: percent(now.soilWater), Leaves: percent(now.leaves), Growth: percent(now.growth) }
    : { Ice: `${whole(now.iceCm)} cm`, Water: `${whole(now.groundCelsius)} °C` };
  const water: Report['readings'] = river ? { River: `${Number(river.flow.toPrecision(2))} m³/s` } : isLand ? { Flood: `${whole(now.floodCm)} cm` } : {};
  return {
    title: inWords(isLand ? normals.biome : normals.surface),
    weather: inWords(now.kind),
    readings: {
      Air: `${whole(now.celsius)} °C`,
      [now.snowShare > 0.5 ? 'Snowfall' : 'Rain']: `${whole(now.precipitationMmPerDay)} mm/day`,
      Wind: `${whole(now.wind)} m/s`,
      Cloud: percent(now.cloud),
      Sun: percent(now.sunlight),
      Fog: percent(now.fog),
      Snow: `${whole(now.snowCm)} cm`,
      ...ground,
      ...water,
    },
    year: {
      line: { name: 'Mean °C', values: normals.celsius, ticks: ticksFor(normals.celsius), freezing: 0 },
      bars: { name: 'Rain and snow, mm a month', values: normals.monthlyPrecipitationMm, high: wettest },
    },
  };
}

function classic({ climate, seasons, scene }: World, [col, row]: Pair): Report {
  const [today, { daysPerYear }] = [dayAt(seasons.phase) / DAYS, seasons.options];
  const forecasts = Array.from({ length: FORECASTS }, (_, at) => {
    return seasons.forecast(climate, col, row, wrap((at + 0.5) / FORECASTS - today, 1) * daysPerYear)!;
  });
  return {
    title: scene.levels[row * scene.width + col] < 0 ? 'Water' : 'Land',
    readings: {
      Warmth: climate.effectiveTemperature(col, row).toFixed(2),
      'Base warmth': climate.temperature(col, row).toFixed(2),
      Moisture: percent(climate.moisture(col, row)),
      Snow: percent(climate.snowDepth(col, row)),
      Frozen: climate.isFrozen(col, row) ? 'Yes' : 'No',
    },
    year: {
      line: { name: 'Warmth, 0 to 1', values: forecasts.map((day) => day.effectiveTemperature), ticks: [0, 0.5, 1], freezing: WATER_FREEZE_POINT },
      bars: { name: 'Snow, %', values: forecasts.map((day) => 100 * day.snowDepth), high: 100 },
    },
  };
}

function whereabouts({ scene, climate, model }: World, [col, row]: Pair): string {
  const parts = [`Cell ${col}, ${row}`];
  if (scene.kind === 'earth') {
    const [north, east] = [90 - (180 * (row + 0.5)) / scene.height, (360 * (col + 0.5)) / scene.width - 180];
    parts.push(`${whole(Math.abs(north))}°${north < 0 ? 'S' : 'N'} ${whole(Math.abs(east))}°${east < 0 ? 'W' : 'E'}`);
  }
  const metres = scene.levels[row * scene.width + col] * (scene.simulation.levelMetres ?? 0);
  if (metres > 0) parts.push(`${whole(metres)} m up`);
  if (climate.shelter(col, row) > 0) parts.push('roofed');
  if (model === 'simulated') parts.push('at noon');
  return parts.join(' · ');
}

/** Returns the same in a sentence, for a screen reader. */
export function inspect(world: World, [anyCol, row]: Pair): string {
  const cell: Pair = [wrap(anyCol, world.scene.width), row];
  const { title, weather = '', readings, year } = world.model === 'simulated' ? simulated(world, cell) : classic(world, cell);
  const [where, entries] = [whereabouts(world, cell), Object.entries(readings)];
  setText('place', title);
  setText('weather', weather);
  setText('where', where);
  byId('conditions').replaceChildren(...entries.map(([name, value]) => html('div', html('dt', name), html('dd', value))));
  drawChart(year, dayAt(world.seasons.phase));
  return [title, where, weather, ...entries.map((entry) => entry.join(' '))].filter(Boolean).join('. ');
}

// The settings of a visitor's own map, and taking them away as a file.

import type { ReadyMadeYear } from 'frostline';

import { type Settings, optionsOf } from '../scenes/heightmap';
import { classicOf, latitudesOf } from '../scenes/scene';
import type { World } from '../world';
import { byId, html, setText } from './dom';
import { say } from './message';
import { inWords, notesFor } from './words';

const CLIMATES: ReadyMadeYear[] = [
  'oceanic', 'mediterranean', 'subtropical', 'continental', 'subarctic', 'tundra', 'iceCap', 'steppe', 'desert', 'savanna', 'monsoon', 'rainforest',
];

/** Those of the map that is shown, with any changes that are on their way. */
let wanted: Settings = {};
let shown: unknown;

function control(name: keyof Settings): HTMLInputElement {
  return byId<HTMLFormElement>('settings').elements.namedItem(name) as HTMLInputElement;
}

function short(value: number): string {
  return String(Number(value.toPrecision(Math.abs(value) < 1000 ? 3 : 5)));
}

export function listenToSettings(adjust: (settings: Settings) => void): void {
  const form = byId<HTMLFormElement>('settings');
  control('climate').append(...CLIMATES.map((name) => new Option(inWords(name), name)));
  form.addEventListener('submit', (event) => event.preventDefault());
  form.addEventListener('change', ({ target }) => {
    const { name, type, value, valueAsNumber } = target as HTMLInputElement;
    if (!(target as HTMLInputElement).reportValidity()) return;
    const given = type === 'number' ? valueAsNumber : name === 'isPlanet' ? value === 'true' : value;
    [wanted, shown] = [{ ...wanted, [name]: value === '' ? undefined : given }, undefined];
    adjust(wanted);
  });
}

/** An empty box shows, in gray, the value that is in use. */
export function showSettings(world: World): void {
  if (shown === world) return;
  shown = world;
  const { scene: { kind, source, assumptions }, model } = world;
  const notes = notesFor(assumptions);
  byId('yours').hidden = kind !== 'own' || (!source && notes.length === 0);
  byId('assumed').hidden = notes.length === 0;
  byId('assumed').querySelector('ul')!.replaceChildren(...notes.map((note) => html('li', note)));
  byId('settings').hidden = !source;
  if (!source) return;

  const [{ reading, settings }, options] = [source, optionsOf(source)];
  const [top, bottom] = latitudesOf(options);
  const inUse = {
    seaLevel: short(reading.seaLevel),
    summitMetres: String(Math.round(reading.highestLevel * options.levelMetres)),
    latitude: options.spansGlobe ? 'all' : short((top + bottom) / 2),
    cellMetres: short(options.cellMetres),
    climate: '',
    encoding: '',
    voids: '',
  };
  for (const name of Object.keys(inUse) as (keyof typeof inUse)[]) {
    const isOfAPlace = ['latitude', 'cellMetres', 'climate'].includes(name);
    const disabled = (isOfAPlace && options.spansGlobe) || (model === 'classic' && ['summitMetres', 'cellMetres', 'climate'].includes(name));
    control(name).placeholder = inUse[name];
    control(name).disabled = disabled;
    // What is being typed stays.
    if (control(name) !== document.activeElement || wanted[name] !== settings[name]) control(name).value = String(settings[name] ?? '');
  }
  wanted = settings;
  control('voids').parentElement!.hidden = !(settings.voids ?? reading.how.voidsAsSea ?? assumptions.some((note) => note.includes('nodata cells')));
  control('isPlanet').value = String(options.spansGlobe);
  control('summitMetres').max = String(Math.max(Math.floor(Math.min(8999, 1e4 * reading.highestLevel)), 1));
  setText('range', `The sea level is in the file’s own numbers, which run from ${reading.range.map(short).join(' to ')}.`);
}

/** Gives the visitor a `--config` file, with which the `frostline` command makes the same climate of their map. */
export function downloadConfig({ scene, model }: World): void {
  const [options, { classic, seasons }] = [optionsOf(scene.source!), classicOf(scene)];
  const own = model === 'classic'
    ? { ...classic, season: { scope: 'continental', ...seasons } }
    : { simulation: { ...options, longitude: options.longitude ?? false } };
  const text = `${JSON.stringify({ map: scene.source!.reading.how, ...own }, null, 2)}\n`;
  Object.assign(html('a'), { href: `data:application/json,${encodeURIComponent(text)}`, download: 'climate.json' }).click();
  say('To use them, run: frostline render YOUR_MAP --config climate.json -o year.gif', 'lasting');
}

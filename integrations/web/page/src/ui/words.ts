import type { Tool } from '../hand';
import type { Model } from '../world';

export const MODELS: Record<Model, string> = {
  simulated: 'Real degrees, moving weather, rivers, and snow and ice that remember.',
  classic: 'Snow follows latitude, height and season, with no weather.',
};

const TOOLS: Record<Tool, string> = {
  look: 'Point at a place for its conditions. Drag to pan, and scroll or pinch to zoom.',
  fire: 'A fire warms the air around it, and melts snow and ice as time passes.',
  roof: 'A roof keeps snow and rain off the ground.',
  storm: 'A snowstorm travels with the wind while the year plays, and then blows itself out.',
  erase: 'Pick a fire, a roof, a storm or a road to take it away.',
  plough: 'Drag to clear a road, which stays clear until it next snows.',
};

const UNDER_CLASSIC: Partial<Record<Tool, string>> = {
  storm: 'Classic ignores a storm’s snow, and feels only its cold.',
  plough: 'Drag to clear a road. Classic refills it in seconds while the year plays.',
};

export function describeTool(tool: Tool, model: Model): string {
  return (model === 'classic' && UNDER_CLASSIC[tool]) || TOOLS[tool];
}

/** Such as "Ice cap" for `iceCap`. */
export function inWords(name: string): string {
  return name[0].toUpperCase() + name.slice(1).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

/** The library's errors and the browser's, and what to tell a visitor instead. The first match counts. */
const CAUSES: [RegExp, string][] = [
  [/^QuotaExceeded/, 'this browser has no room left to store it'],
  [/^(Security|InvalidState|Unknown|NotAllowed|Abort)Error/, 'this browser does not let the page store anything, as in a private window'],
  [/^Not(Readable|Found)Error/, 'the browser could not read it. If it is a folder, pick the files inside'],
  [/to fetch|NetworkError|network error|Load failed|imported module|module script/i, 'a download failed. Check your connection, and try again'],
  [/memory|allocation/i, 'it is too large for this browser’s memory'],
  [/this is a colour picture/, 'it is a colour picture. A heightmap is gray, from black for low ground to white for high'],
  [/encoding (is for|does not apply)/, 'only a colour map tile has an encoding'],
  [/are not a square of/, 'a raw file must be square, and this one is not, or is cut short. Save it as a 16-bit PNG'],
  [/this is not a PNG/, 'it is not a heightmap that this page can read. Try a gray PNG or a GeoTIFF'],
  [/levelMetres|fromMetres/, 'its ground is higher or lower than any on Earth'],
  [/newer|later release/, 'it is from a newer version of this page'],
];

export function plainly(error: unknown): string {
  const { name, message } = error instanceof Error ? error : new Error(String(error));
  const known = CAUSES.find(([pattern]) => pattern.test(`${name}: ${message}`));
  // What follows a semicolon is advice for programmers, and what follows "damaged" is a decoder's own words.
  return known?.[1] ?? message.replace(/(?<=damaged):.*/s, '').replace(/; (or )?convert it with:.*/s, '. Save it as a plain GeoTIFF').replace(/;.*|\.$/s, '');
}

/** The assumptions that the settings do not show already, with no advice for programmers. */
export function notesFor(assumptions: string[]): string[] {
  const unused = /^that (.*) is not about it, since/s;
  return assumptions.filter((note) => !/^(under (classic|the simulation)|sea level)/.test(note)).map((note) => {
    if (unused.test(note)) return `${unused.exec(note)![1]} is not part of this map, and was left out`;
    const advice = /; seaLevel (\S+) makes (it|them) land$/.exec(note);
    const plain = note.replace(/;.*/s, '').replace('nodata cells', 'cells with no data');
    return advice?.[2] === 'it' ? `${plain}. A sea level of ${advice[1]} makes it land` : plain;
  });
}

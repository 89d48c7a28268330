// The package's one error. The WebAssembly imports this file, and so throws the same class.

/**
 * Why a call was refused. The last two are the package's own, and the others are those of Rust's `Error::kind`.
 * A later release may add members, so give a `switch` a default.
 */
export type ErrorKind =
  | 'OutOfRange' | 'InvalidSize' | 'WrongLength' | 'NotFinite' | 'SizeMismatch' | 'WrongModel' | 'OutOfMemory'
  | 'NotClimateData' | 'NewerVersion' | 'CutShort' | 'TooLong' | 'Damaged' | 'NotBase64' | 'MapNeeded' | 'WrongMap'
  | 'UnknownValue' | 'BadTerrain' | 'NotCurrent' | 'DeviceLimit' | 'NoAdapter' | 'Gpu' | 'DeviceLost' | 'Unsubmitted'
  | 'ReadOnly' | 'Misread' | 'InvalidArgument' | 'Disposed';

/** A refused call, which has changed nothing. A later release may reword its message, but not its `kind`. */
export class FrostlineError extends Error {
  readonly kind: ErrorKind;

  constructor(kind: ErrorKind, message: string) {
    super(message);
    this.kind = kind;
  }
}

/**
 * For a value of the wrong type or shape, or a name that does not exist.
 * @internal
 */
export function invalid(message: string): FrostlineError {
  return new FrostlineError('InvalidArgument', message);
}

/**
 * A value, as a message shows it.
 * @internal
 */
export function show(value: unknown): string {
  if (typeof value === 'string') return `"${value}"`;
  if (Array.isArray(value)) return `a list of ${value.length}`;
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

/** What serde says it expected, and the same in plain words. The first match counts. */
const EXPECTED: [RegExp, string][] = [
  [/\bu(8|16|32|64)\b/, 'a whole number, 0 or more and under 2^$1'],
  [/\bi(32|64)\b/, 'a whole number that fits in $1 bits'],
  [/\bf(32|64)\b/, 'a number'],
  [/(?:length|size) (\d+)/, 'a list of $1'],
  [/Hemisphere/, '"both", "north", "south" or latitudes(top, bottom)'],
  [/`.*`/, 'one of $&'],
  [/boolean/, 'true or false'],
];

/**
 * Puts serde's complaint about `value` into plain words. serde does not say which field it means, so this looks for
 * the one that holds what it quotes.
 * @internal
 */
export function badValue(what: string, value: unknown, complaint: string): FrostlineError {
  const missing = /missing field `(\w+)`/.exec(complaint);
  if (missing) return invalid(`${what} needs ${missing[1]}`);
  const [, found = '', expected = complaint] = /(.*), expected (.*)/s.exec(complaint) ?? [];
  const [pattern, words] = EXPECTED.find(([pattern]) => pattern.test(expected)) ?? [/.*/, 'of the documented type'];
  const needed = pattern.exec(expected)![0].replace(pattern, words).replaceAll('`', '"');
  if (typeof value !== 'object' || value === null) return invalid(`${what} is ${show(value)}, but must be ${needed}`);

  const quoted = /[`"](.*)[`"]/s.exec(found)?.[1];
  const isQuoted = (field: unknown): boolean => {
    if (quoted === undefined) return found.includes('unit value') && (field === undefined || field === null);
    if (typeof field !== 'number') return String(field) === quoted;
    return found.includes('invalid') && !found.includes('"') && Object.is(field, Number(quoted.replace('inf', 'Infinity')));
  };
  const suspects = leaves(what, value).filter(([, field]) => isQuoted(field));
  if (suspects.length === 1) return invalid(`${suspects[0][0]} is ${show(suspects[0][1])}, but must be ${needed}`);
  const shown = suspects.length > 0 ? show(suspects[0][1]) : quoted === undefined ? 'something else' : show(quoted);
  return invalid(`${what} has ${shown} where it needs ${needed}`);
}

/** The plain values in `value`, each with the name of its field. */
function leaves(name: string, value: unknown, depth = 3): [string, unknown][] {
  if (typeof value !== 'object' || value === null) return [[name, value]];
  if (depth === 0) return [];
  const inner = (key: string): string => (Array.isArray(value) ? `${name}[${key}]` : key);
  return Object.entries(value).flatMap(([key, field]) => leaves(inner(key), field, depth - 1));
}

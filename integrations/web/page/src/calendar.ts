// The engine's year starts in mid-January and has eight days, so that weather lasts long enough to watch. The page shows
// it as 365 dates from 1 January, and fixes the hour, since one night would last for weeks of those.

import { wrap } from './maths';

export const DAYS = 365;
export const NOON = 12;
export const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

const MIDWINTER = 14;
const format = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'long', timeZone: 'UTC' });

/** Days since the start of 1 January. */
export function dayAt(phase: number): number {
  return wrap(phase * DAYS + MIDWINTER, DAYS);
}

export function dateOf(day: number): string {
  return format.format(Date.UTC(2001, 0, 1 + day));
}

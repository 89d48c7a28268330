// The engine's year starts in mid-January and has eight days. The page shows it as 365 dates from 1 January.

import { wrap } from './maths';

export const DAYS = 365;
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

import type { Dice } from '../generate/dice.js';
import { DAY_MS } from '../generate/scalars.js';

/** West and east of Greenwich, with daylight saving in either half of the year, and at half an hour. */
export const ZONES = ['America/New_York', 'Pacific/Auckland', 'Asia/Kolkata'];

export const INSTANTS = [
  // It is already the next year in the east, and then still the old one in the west.
  '2024-12-31T23:30:00.400Z',
  '2025-01-01T00:30:00.400Z',
  // Sundays, half an hour before New York's clocks go forward and back.
  '2024-03-10T06:30:00.400Z',
  '2024-11-03T05:30:00.400Z',
  '2024-02-29T12:00:00.000Z',
  // A Saturday evening, at more seconds than 31 bits hold.
  '2040-03-31T18:45:59.900Z',
];

const FIRST_DAY = Date.parse('2024-01-01');
const DAYS = 4 * 365;

export function drawInstant(dice: Dice): string {
  if (dice.chance(0.5)) return dice.pick(INSTANTS);
  return new Date(FIRST_DAY + dice.int(0, DAYS) * DAY_MS + dice.int(0, DAY_MS - 1)).toISOString();
}

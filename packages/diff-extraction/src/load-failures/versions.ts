/** Whether the least version that a requirement such as `^2.1` or `>=3.12` allows is above the one at hand. */
export function isNewer(requirement: string, version: string): boolean {
  const [least] = /^[\s^~>=v]*\d+(\.\d+)*/.exec(requirement)?.[0].match(/\d.*/) ?? [];
  return least !== undefined && least.localeCompare(version, 'en', { numeric: true }) > 0;
}

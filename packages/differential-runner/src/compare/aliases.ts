import type { StandInCall } from '@confidence-scorer/executor-api';

/** Names of one method, by the name of what has it: Node's emitters, and Express's response. */
const ALIASES: readonly (readonly [owner: RegExp, names: readonly string[]])[] = [
  [/./, ['on', 'addListener']],
  [/./, ['off', 'removeListener']],
  [/\b(?:res|response)\.$/, ['set', 'header', 'setHeader']],
  [/\b(?:res|response)\.$/, ['type', 'contentType']],
];

/** The head's calls, where one that uses another name of a method that the base calls has the base's name. */
export function underBaseNames(
  head: readonly StandInCall[],
  base: readonly StandInCall[],
): { calls: StandInCall[]; threwUnderOneName: boolean } {
  let threwUnderOneName = false;
  const calls = head.map((call) => {
    if (base.some(({ name }) => name === call.name)) return call;
    const owner = call.name.slice(0, call.name.lastIndexOf('.') + 1);
    const [, names = []] =
      ALIASES.find(([has, all]) => has.test(owner) && all.includes(call.name.slice(owner.length))) ?? [];
    const twin = base.find(({ name }) => names.some((alias) => name === owner + alias));
    // Unlike Express's names for it, `setHeader` takes no object.
    if (!twin || (call.name.endsWith('.setHeader') && call.args.length !== 2)) return call;
    threwUnderOneName ||= call.threw === true || base.some(({ name, threw }) => name === twin.name && threw);
    return { ...call, name: twin.name, role: twin.role };
  });
  return { calls, threwUnderOneName };
}

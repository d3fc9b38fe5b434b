import { isHang, isSharing } from '../compare/difference.js';
import { accountsFor } from '../compare/way.js';
import type { Finding } from '../confirm/finding.js';
import { cutsShort } from '../errors.js';
import { isWithin } from './edit-set.js';
import { type Group, Sorter } from './groups.js';
import { idOf } from './identity.js';
import { Scene, type Searched } from './scene.js';
import { WitnessSearch } from './witness.js';

/** Those beyond are confirmed, and not shrunk. */
const MAX_SHRUNK = 12;

/** One finding for each distinct difference that a search has met. */
export async function tellApart(searched: Searched): Promise<readonly Finding[]> {
  const { investigator, options, trials } = searched;
  const { findings, unrelatedReads, samples } = investigator;
  // The finding that ended the investigator's work may have proved to rest on unrelated reads.
  const hasSome = findings.length > 0 || (unrelatedReads !== undefined && samples.others.length > 0);
  const cutShort = (): Finding[] => findings.map((finding) => ({ ...finding, isCutShort: true }));
  if (!hasSome) return findings;
  if (options.firstCounterexample || options.deadline?.aborted) return cutShort();
  const started = performance.now();
  const scene = new Scene(searched);
  try {
    const groups = await new Sorter(scene).sort();
    const distinct: Finding[] = [];
    for (const group of groups) {
      const finding = await witnessOf(
        group,
        groups,
        scene,
        distinct.length >= MAX_SHRUNK || !willBeShown(group, scene),
      );
      if (finding) distinct.push(withBlame(finding, group, scene));
    }
    const facts = {
      edits: scene.edits.all.length,
      mixtures: scene.mixtures,
      groups: groups.length,
      found: distinct.length,
    };
    options.logger?.debug(
      { id: trials.target.id, ...facts, ms: Math.round(performance.now() - started) },
      'told apart',
    );
    return distinct.length > 0 ? distinct : findings;
  } catch (error) {
    if (cutsShort(error, options.deadline)) return cutShort();
    throw error;
  }
}

function witnessOf(
  group: Group,
  groups: readonly Group[],
  scene: Scene,
  isBrief: boolean,
): Promise<Finding | undefined> {
  const { members } = group;
  const { edits, way } = group.origin;
  const part = groups
    .map(({ origin }) => origin)
    .find((other) => other.way.key === way.key && other.edits.length < edits.length && isWithin(other.edits, edits));
  const search = new WitnessSearch(scene, group, part?.edits);
  const isDear = members.some(({ judged }) => judged.differences.some((one) => isHang(one) || isSharing(one)));
  if (isBrief || isDear) return search.findAny();
  const own = new Set(members.map(({ judged }) => judged));
  const alone = groups.flatMap((other) => other.members.flatMap(({ judged, isAlone }) => (isAlone ? [judged] : [])));
  const elsewhere = [...scene.searched.investigator.samples.agreeing, ...alone.filter((judged) => !own.has(judged))];
  return search.find(elsewhere.map(({ trial }) => trial.input));
}

/** Most of a caller's differences are folded under its helpers'. It shows one in the place of a helper that is not public. */
function willBeShown(group: Group, scene: Scene): boolean {
  const { known, isBrief, trials } = scene.searched;
  const { edits, way } = group.origin;
  if (!isOwn(group, scene)) return false;
  const told = known.filter(({ origin }) => accountsFor(origin.way, way));
  if (
    !isWithin(
      edits,
      told.flatMap(({ origin }) => origin.edits),
    )
  )
    return true;
  return (
    !isBrief &&
    trials.target.public &&
    told.some(({ origin, isPublic }) => !isPublic && idOf(origin) === idOf(group.origin))
  );
}

function isOwn({ origin }: Group, { own }: Scene): boolean {
  return origin.edits.some((edit) => own.includes(edit));
}

/** A sequence of calls may run several edited members, and only the edits say which is at fault. */
function withBlame(finding: Finding, group: Group, scene: Scene): Finding {
  if (finding.involved.length === 0 || group.isRough) return finding;
  if (!isOwn(group, scene)) return { ...finding, alone: 'agrees' };
  // A new way of keeping an object's state needs the edits of all its members, whichever has the slip.
  return isWithin(group.origin.edits, scene.own) ? { ...finding, alone: 'differs' } : finding;
}

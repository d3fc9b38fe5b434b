import { applyHints, type Input, type Signature, takesOtherShapes } from '@confidence-scorer/input-generation';
import { Bystanders } from '../confirm/bystanders.js';
import { Investigator } from '../confirm/investigator.js';
import type { InputHints, RunnerOptions } from '../contract.js';
import type { Known } from '../differences/scene.js';
import { tellApart } from '../differences/tell-apart.js';
import { cutsShort } from '../errors.js';
import { type Attention, Budget } from '../search/budget.js';
import { missingGoals, ProbeMap } from '../search/goals.js';
import { Guide } from '../search/guide.js';
import { delegation } from '../doubts/delegated.js';
import { noteClients } from '../doubts/clients.js';
import { injectedCalls } from '../doubts/injected.js';
import { movedCalls } from '../doubts/moved-calls.js';
import { noteSqlite } from '../doubts/other-dialect.js';
import { oneSidedMethods, Reads } from '../doubts/reads.js';
import { unwiredSites } from '../doubts/unwired.js';
import { Search } from '../search/search.js';
import { Trials } from '../search/trials.js';
import { DEFAULT_SEED, deriveSeed } from '../seeds.js';
import type { Comparable } from '../sessions/comparable.js';
import type { Loaded, Loader } from '../sessions/loader.js';
import { forSides } from '../sides.js';
import { Assay } from '../strength/assay.js';
import { Sources } from '../surroundings/sources.js';
import { type Checked, isJudgedThroughCallers, unbuildable } from './examination.js';
import { withFileNames } from './file-names.js';
import type { Lead } from './leads.js';
import { findNewOptions } from './new-options.js';
import type { Relations } from './relations.js';
import { endsInThrow, namesDeepCopy, sourceLines, sourceOf } from './source-text.js';

/** Each may cost two fresh pairs of processes. */
const MAX_ADVISED_EXAMPLES = 12;

export interface Assignment {
  readonly target: Comparable;
  readonly relations: Relations;
  readonly options: RunnerOptions;
  readonly attention?: Attention;
  readonly known?: readonly Known[];
  /** A model's suggestions. */
  readonly advice?: InputHints;
  /** Makes it a second, short search, along this lead only. */
  readonly lead?: Lead;
}

/** Loads both versions of one function, and searches for an input on which they differ. */
export async function examine(assignment: Assignment, loader: Loader): Promise<Checked> {
  const { target, relations, options } = assignment;
  const seed = deriveSeed(options.seed ?? DEFAULT_SEED, target.id);
  const related = [target, ...relations.helpers(target), ...relations.bystanders(target)];
  const watch = forSides((side) => [...new Set(related.flatMap((other) => other[side]?.file ?? []))]);
  const loaded = await loader.load(target, watch);
  try {
    return await search(assignment, { ...loaded, signature: withFileNames(loaded.signature, target) }, seed);
  } finally {
    await loaded.pair.stop();
  }
}

async function search(assignment: Assignment, loaded: Loaded, seed: number): Promise<Checked> {
  const { target, relations, options, lead, attention = 'full' } = assignment;
  const { signature, notes, advised } = withHints(loaded.signature, assignment);
  if (signature.unbuildable !== undefined) return unbuildable(signature.unbuildable, notes);

  const probes = new ProbeMap(loaded.probes);
  const helpers = relations.helpers(target);
  const guide = new Guide(probes, target, helpers);
  const reads = new Reads(
    oneSidedMethods(relations.targets),
    [
      injectedCalls(signature, () => sourceLines(options.base.root, target.base.file).join('\n')),
      movedCalls(relations.targets, (added) => sourceOf(options.head.root, added)),
    ],
    delegation([target, ...helpers], (side, version) => sourceOf(options[side].root, version)),
  );
  const trials = new Trials(target, loaded.pair, signature, seed, reads, new Sources(target, helpers, options));
  const maxInputs = isJudgedThroughCallers({ target, fits: loaded.fits }) ? 0 : options.maxExamples;
  const budget = new Budget(target.language, options.effort, maxInputs, loaded.pair.callTimeoutSeconds, attention);
  const investigatorFor = (own: Trials): Investigator =>
    new Investigator(own, {
      changedSites: guide.changedSites,
      bystanders: new Bystanders(probes, relations.bystanders(target)),
      budget,
      hashOrder: loaded.hashOrder,
      strictInputs: options.strictInputs ?? false,
      firstCounterexample: options.firstCounterexample,
    });
  const investigator = investigatorFor(trials);

  const reproduced: boolean[] = [];
  for (const input of advised?.slice(0, MAX_ADVISED_EXAMPLES) ?? []) {
    reproduced.push(input !== undefined && (await investigator.check(input)));
  }
  const run = new Search(trials, guide, budget, investigator, namesDeepCopy(options.base.root, target.base));
  const assay = new Assay(trials, run, budget, loaded, options);
  const searching = lead ? run.runThrough(trials.source.splice(lead.hosts, lead.donors)) : run.run();
  await searching.catch((error: unknown) => {
    if (!cutsShort(error, options.deadline) || investigator.findings.length === 0) throw error;
  });
  trials.ledger.log(target.id, options.logger);
  options.logger?.debug({ id: target.id, attention, ...budget.spent }, 'searched');

  const goals = new Map([target, ...helpers].map((one) => [one.id, probes.goalsOf(one)]));
  const keysIn = (sites: ReadonlySet<number>): Set<string> =>
    new Set([...goals.values()].flat().flatMap(({ site, key }) => (sites.has(site) ? [key] : [])));
  const { coverage, agreed, returned, thrown, doubts, notices } = run.evidence;
  const statements = probes.sitesOf(target, ({ kind, guard }) => kind === 'statement' && !guard);
  const missing = missingGoals(guide.goals, ({ site }) => coverage.sites.has(site), !trials.typing.guessed);
  const agrees = returned > 0 && investigator.findings.length === 0;
  const wasThorough = !lead && !budget.isOverdue && !budget.starved && agrees;
  const short = new Budget(target.language, 'quick', options.maxExamples, loaded.pair.callTimeoutSeconds);
  // A spec of the user's own narrows the inputs too, and what lies outside it is not new.
  const newOptions =
    wasThorough && loaded.fits && signature === loaded.signature
      ? await findNewOptions({
          ...{
            trials,
            missing,
            reached: run.corpus.sites,
            signatures: { shared: signature, head: loaded.headSignature },
          },
          readHead: () => {
            const { file, line, endLine } = target.head;
            const own = loaded.probes.head.filter(
              (it) => it.file === file && it.start[0] >= line && it.end[0] <= endLine,
            );
            return { dialect: trials.dialect, lines: sourceLines(options.head.root, file), probes: own };
          },
          searchWith: (alone) => new Search(alone, guide.towards(missing), short, investigatorFor(alone)),
        })
      : [];
  const mayPass = wasThorough && missing.every((goal) => newOptions.some(({ goals }) => goals.includes(goal)));
  const strength = mayPass ? await assay.measure() : undefined;
  // Only now, since the search behind a missed slip may have met a difference.
  const { doubted, unrelatedReads } = investigator;
  const findings = await tellApart({
    ...{ trials, investigator, probes, budget, options, launchWith: loaded.launchWith },
    ...{ bystanders: relations.bystanders(target), known: assignment.known ?? [], isBrief: attention !== 'full' },
  });
  return {
    target,
    newOptions,
    strength,
    lopsided: trials.lopsided?.input,
    unmetQuery: trials.tables.unmetQuery,
    ...{
      findings,
      doubted,
      unrelatedReads,
      goals,
      notes: [...notes, ...noteClients(signature), ...noteSqlite(trials.tables.replacedServer)],
    },
    typing: trials.typing,
    fits: loaded.fits,
    ...((findings.length > 0 || doubted.has('guessed-type')) && {
      reshaping: trials.shapes.reshaping,
      takesOtherShapes: takesOtherShapes(loaded.baseSignature, loaded.headSignature),
      unwired: unwiredSites(
        loaded,
        [target, ...helpers],
        (one) => probes.goalsOf(one),
        (file) => sourceLines(options.head.root, file),
      ),
    }),
    inputs: budget.inputs + reproduced.length,
    starved: budget.starved,
    unstarted: loaded.headSignature.route?.refused ? loaded.headSignature.route.trouble : undefined,
    evidence: { agreed, returned, thrown, doubts, notices },
    agreedOn: keysIn(coverage.sites),
    reached: keysIn(run.corpus.sites),
    approaches: run.corpus.approaches,
    onlyThrows:
      returned === 0 &&
      statements.every((site) => coverage.sites.has(site)) &&
      endsInThrow(options.base.root, target.base, loaded.probes.base),
    backstop: loaded.pair.struckByClock || budget.isOverdue || short.isOverdue,
    advised: advised && reproduced.map((yes) => (yes ? 'reproduced' : 'not-reproduced')),
  };
}

function withHints(
  described: Signature,
  { target: { id, language, base }, options, advice }: Assignment,
): { signature: Signature; notes: string[]; advised?: readonly (Input | undefined)[] } {
  const given = options.inputs && Object.hasOwn(options.inputs, id) ? options.inputs[id] : undefined;
  const own = given
    ? applyHints(described, given, { language, kind: base.kind, trusted: true })
    : { signature: described, notes: [] };
  if (!advice) return { signature: own.signature, notes: [...own.notes] };
  const { signature, notes, examples } = applyHints(own.signature, advice, {
    language,
    kind: base.kind,
    trusted: false,
  });
  return {
    signature,
    notes: [...own.notes, ...notes.map((note) => `Of a model's inputs: ${note}`)],
    advised: examples,
  };
}

import type { Answer, RecordedAnswer, Review } from '@confidence-scorer/pipeline';
import {
  listDifferences,
  plainLine,
  renderDifference,
  renderHeading,
  type ListedDifference,
  type Report,
} from '@confidence-scorer/report';
import { wantsColor } from '../output.js';
import { describeEmitted } from '../replay/emit-tests.js';
import { EXIT, type ExitCode, type Session } from '../session.js';
import { openPrompt } from './prompt.js';

type Say = (...lines: string[]) => void;

/** `proposed`: accepted by the author, where only a maintainer's word counts. */
type Standing = Answer | 'proposed' | 'open';

const MAINTAINERS_DECIDE = 'Only a maintainer can accept here, as accept.trailers is false. Rejections are recorded.';

/** Asks about each difference that is not decided, and records each answer at once. */
export async function walkThrough(report: Report, review: Review, all: boolean, session: Session): Promise<ExitCode> {
  const say: Say = (...lines) => void session.stdout.write(lines.map((line) => `${plainLine(line)}\n`).join(''));
  const color = wantsColor(session);
  const differences = listDifferences(report);
  const standings = new Map(differences.map((one) => [one, standingOf(one)]));
  const broken = differences.filter(({ lead, accepted }) => lead.brokenOnHead && !accepted);
  const asked = differences.filter(
    (one) => !broken.includes(one) && (one.accepted ? all && one.accepted.through === 'review' : all || !one.rejected),
  );
  session.stdout.write(renderHeading(report, { color }));
  say(...broken.map(({ lead }) => `Mend this first: ${lead.reason}`));
  if (asked.length > 0 && !report.run.acceptsTrailers) say(MAINTAINERS_DECIDE);

  const files: RecordedAnswer[] = [];
  const prompt = openPrompt(session);
  try {
    for (const [index, difference] of asked.entries()) {
      const page = renderDifference(report, difference.id, { color, edited: await review.linesOf(difference) });
      session.stdout.write(`\nDifference ${index + 1} of ${asked.length}\n${page}\n`);
      let choice = await prompt.ask();
      while (choice === 'test' && !(await writeTest(difference, review, say))) choice = await prompt.ask();
      if (choice === 'quit') break;
      if (choice === 'skip') continue;
      const answer = choice === 'accept' ? 'accepted' : 'rejected';
      const counts = answer === 'rejected' || report.run.acceptsTrailers;
      if (counts) files.push(await review.record(difference, answer));
      standings.set(difference, counts ? answer : 'proposed');
    }
  } finally {
    prompt.close();
  }
  say('', ...summarise(standings, asked), ...describeFiles(files));
  const mayBlock = report.gate === 'failed' || files.length > 0;
  return mayBlock && [...standings.values()].some((standing) => standing !== 'accepted')
    ? EXIT.gateFailed
    : EXIT.passed;
}

function standingOf({ accepted, rejected }: ListedDifference): Standing {
  return accepted ? 'accepted' : rejected ? 'rejected' : 'open';
}

async function writeTest(difference: ListedDifference, review: Review, say: Say): Promise<boolean> {
  const emitted = await review.writeTest(difference);
  say(...describeEmitted(emitted));
  return emitted.files.length > 0;
}

function summarise(standings: ReadonlyMap<ListedDifference, Standing>, asked: readonly ListedDifference[]): string[] {
  if (standings.size === 0) return ['No difference was found, so there is nothing to review.'];
  const idsOf = (wanted: Standing): string[] => [...standings].flatMap(([{ id }, is]) => (is === wanted ? id : []));
  const proposed = idsOf('proposed');
  const open = idsOf('open').length + proposed.length;
  const tally = `${idsOf('accepted').length} accepted, ${idsOf('rejected').length} rejected, ${open} undecided.`;
  const forMaintainer = [
    'A maintainer accepts what you marked with one of these:',
    `  on the pull request: /confidence accept ${proposed.join(' ')}`,
    `  on the command line: --accept ${proposed.join(' ')}`,
  ];
  return [
    asked.length === 0 && open === 0 ? `${tally} To change an earlier review's answer, give --all.` : tally,
    ...(proposed.length > 0 ? forMaintainer : []),
  ];
}

function describeFiles(files: readonly RecordedAnswer[]): string[] {
  if (files.length === 0) return [];
  const command = `git add ${files.some(({ isIgnored }) => isIgnored) ? '--force ' : ''}:/.confidence`;
  return [`The next run honours these answers. For CI, commit them: ${command}`];
}

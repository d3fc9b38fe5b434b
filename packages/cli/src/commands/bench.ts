import type { BenchFormat, GenerateOptions } from '@confidence-scorer/reviewer-bench';
import { Option, type Command } from 'commander';
import { addRepoFlag, numberFrom } from '../flags.js';
import { wantsColor } from '../output.js';
import type { AddCommand, Session } from '../session.js';
import { addAskCommands } from './bench-ask.js';
import { benchCommand, DEFAULT_DIR, loadBench, say, withProgress } from './bench-shared.js';

const FILE_FORMATS = ['json', 'markdown', 'html'] as const;
const count = numberFrom(0, 100_000, 'whole number');

type GenerateFlags = Omit<GenerateOptions, 'dir' | 'env'> & {
  readonly out: string;
  readonly config?: string;
  readonly status?: GenerateOptions['strykerStatuses'];
};
type ReportFlags = { readonly dir: string; readonly format: BenchFormat } & {
  readonly [Name in BenchFormat as `${Name}Out`]?: string;
};

export const addBench: AddCommand = (program, session, finish) => {
  const bench = program.command('bench').description('measure AI reviewers on defects with known answers');
  addGenerate(bench, session);
  addAskCommands(bench, session, finish);
  addReport(bench, session);
  addSheet(bench, session, 'labels', "correct the mutants' labels in a spreadsheet");
  addSheet(bench, session, 'grades', 'grade a sample of explanations, to check the judge');
};

function addGenerate(bench: Command, session: Session): void {
  const statuses = new Option('--status <statuses...>', 'which of its mutants (default: Survived)');
  addRepoFlag(bench.command('generate').description('pick the cases, and label the mutants by running them'))
    .option('--out <dir>', "the bench's folder", DEFAULT_DIR)
    .option('--ref <ref>', 'the commit to take the files from (default: HEAD)')
    .optionsGroup('Cases:')
    .option('--mutants <n>', 'each is shown in two modes (default: 60)', count)
    .option('--decoys <n>', 'harmless changes (default: 12)', count)
    .option('--clean <n>', 'untouched files (default: 20)', count)
    .option('--seed <n>', 'of the choice and the search (default: 1)', numberFrom(0, 2 ** 31, 'whole number'))
    .option('--include <globs...>', 'take only these files or folders')
    .option('--exclude <globs...>', 'leave these out, beside tests and build output')
    .option('--max-lines <n>', 'leave out longer files (default: 500)', count)
    .option('--stryker-report <file>', "take the mutants from Stryker's mutation.json")
    .addOption(statuses.choices(['Survived', 'NoCoverage', 'Killed', 'Timeout']))
    .optionsGroup('Labelling:')
    .option('--config <file>', 'the configuration to use in place of confidence.yml')
    .addOption(
      new Option('--effort <level>', 'how long to search (default: quick)').choices(['quick', 'normal', 'deep']),
    )
    .option('--workers <n>', 'functions to check at once (default: by the cores)', numberFrom(1, 256, 'whole number'))
    .option('--python <path>', 'the interpreter for Python files')
    .action(async ({ out: dir, config: configFile, status: strykerStatuses, ...flags }: GenerateFlags) => {
      const { generateCases } = await loadBench();
      const options = { ...flags, dir, configFile, strykerStatuses, env: session.env, signal: session.signal };
      const { summary, notes } = await withProgress(session, (show) =>
        generateCases({ ...options, onProgress: ({ done, total }) => show(`Labelling mutants ${done}/${total}`) }),
      );
      say(session.stdout, summary, ...notes, `Written to ${dir}. Next: "bench run --engine provider:model".`);
    });
}

function addReport(bench: Command, session: Session): void {
  const command = benchCommand(bench, 'report', 'score the stored answers; asks no model').addOption(
    new Option('--format <format>', 'what to print').choices(['terminal', ...FILE_FORMATS]).default('terminal'),
  );
  for (const format of FILE_FORMATS) command.option(`--${format}-out <file>`, `also write it there as ${format}`);
  command.action(async (flags: ReportFlags) => {
    const { buildReport, renderBenchReport } = await loadBench();
    const report = await buildReport(flags.dir);
    session.stdout.write(renderBenchReport(report, flags.format, { color: wantsColor(session) }));
    for (const format of FILE_FORMATS) {
      const path = flags[`${format}Out`];
      if (path !== undefined) await write(path, renderBenchReport(report, format));
    }
  });
}

function addSheet(bench: Command, session: Session, name: 'labels' | 'grades', description: string): void {
  const sheet = bench.command(name).description(description);
  const exporting = benchCommand(sheet, 'export <file>', 'write the sheet as CSV').option(
    '--force',
    'replace the file',
  );
  if (name === 'grades') exporting.option('--sample <n>', 'how many explanations (default: 30)', count);
  exporting.action(async (file: string, flags: { dir: string; sample?: number; force?: boolean }) => {
    const { statSync } = await import('node:fs');
    if (!flags.force && statSync(file, { throwIfNoEntry: false })?.size)
      exporting.error(`error: ${file} exists, and may hold your edits. Import it first, then give --force.`);
    const { exportGrades, exportLabels } = await loadBench();
    await write(file, await (name === 'labels' ? exportLabels(flags.dir) : exportGrades(flags.dir, flags.sample)));
    const column = name === 'labels' ? 'the "label" column' : 'the "grade" column with right or wrong';
    say(session.stderr, `Fill in ${column}, save ${file} as CSV, and run "bench ${name} import".`);
  });
  benchCommand(sheet, 'import <file>', 'read the edited sheet').action(async (file: string, flags: { dir: string }) => {
    const { importGrades, importLabels } = await loadBench();
    const { rows, changed } = await (name === 'labels' ? importLabels : importGrades)(flags.dir, file);
    say(session.stdout, `Rows read: ${rows}. Changed: ${changed}.`);
  });
}

async function write(path: string, text: string): Promise<void> {
  await (await import('@confidence-scorer/pipeline')).writeWhole(path, text);
}

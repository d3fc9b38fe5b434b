/** Reads from the source whether importing a module could reach a real service, as nothing stops it in a test. */
import { posix } from 'node:path';
import { git } from '../../host.js';
import type { Destination } from '../destination.js';
import { foldersUpFrom } from '../sources.js';

type Project = Pick<Destination, 'sources' | 'host'>;

const CLIENT =
  /^\s*(?:from|import)\s+(?:[\w.]+\s*,\s*)*(\w*sqlalchemy|sqlmodel|alembic|\w*sqlite3?|psycopg\w*|asyncpg|\w*mysql\w*|databases|peewee|tortoise|\w*mongo\w*|motor|beanie|\w*redis|\w*boto\w*|celery|rq|huey|pika|\w*kafka|\w*smtplib|\w+_mail|stripe|django)\b/im;
/** Its stand-in starts empty, so a read or a delete leaves no trace in an outcome. */
const UNSEEN_CLIENT = /^\s*(?:from|import)\s+\w*redis\b/m;
const REACHING =
  'connect begin execute executescript commit create_all drop_all create_tables drop_tables upgrade migrate call_command ping drop drop_database create_index insert_one insert_many delete_many create_bucket put_object delete_object SMTP SMTP_SSL delay apply_async';
const IMPORT = /^[ \t]*(?:from\s+([\w.]+)\s+import\s+(\([^)]*\)|.*)|import\s+(.*))/gm;
/** With its decorators, and all that is indented under it. */
const DEFINITION =
  /^(?:@.*\n)*(?:(?:async )?def (\w+)|class (\w+)|if __name__ == .__main__.).*(?:\n(?:[ \t#)].*)?(?=\n|$))*/gm;

function modulesIn(text: string): string[] {
  return [...text.matchAll(IMPORT)].flatMap(([, from, members, plain]) => {
    const names = (members ?? plain ?? '').replace(/#.*|\bas \w+/g, '').match(/[\w.]+/g) ?? [];
    return from === undefined ? names : [from, ...names.map((name) => `${from.replace(/\b$/, '.')}${name}`)];
  });
}

/** Where it may be, with the packages above it. */
function placesOf(module: string, importer: string): string[] {
  const [, dots = '', name = ''] = /^(\.*)(.*)/.exec(module) ?? [];
  const above = foldersUpFrom(posix.dirname(importer));
  const roots = dots ? above.slice(dots.length - 1, dots.length) : [...above, 'src/'];
  const paths = foldersUpFrom(name.replaceAll('.', '/'));
  return roots.flatMap((root) =>
    paths.flatMap((path) => [`${root}${path}__init__.py`, ...(path ? [`${root}${path.slice(0, -1)}.py`] : [])]),
  );
}

async function textsBehind(files: readonly string[], { sources, host }: Project): Promise<string[]> {
  const { root, head } = sources.range;
  const tree = head.kind === 'commit' ? [`--with-tree=${head.commit}`] : [];
  const listed = await git(['ls-files', '-zco', '--exclude-standard', ...tree, '--', '*.py'], root, host);
  const present = new Set(listed.toString().split('\0'));
  const packages = files.flatMap((file) => foldersUpFrom(posix.dirname(file)).map((it) => `${it}__init__.py`));
  const [seen, texts]: [Set<string>, string[]] = [new Set([...files, ...packages]), []];
  for (const file of seen) {
    const text = present.has(file) ? (await sources.read(file))?.replaceAll('\r', '') : undefined;
    if (text === undefined) continue;
    texts.push(text);
    for (const place of modulesIn(text).flatMap((module) => placesOf(module, file))) seen.add(place);
  }
  return texts;
}

const callsIn = (text: string): string[] => text.match(/\w+(?=\()/g) ?? [];

/** Whether top-level code makes such a call, itself or through the project's functions and classes. */
function reachesAsItLoads(texts: readonly string[]): boolean {
  const reaching = new Set(REACHING.split(' '));
  const definitions = texts
    .flatMap((text) => [...text.matchAll(DEFINITION)])
    .map(([body, ofFunction, ofClass]) => ({ name: ofFunction ?? ofClass ?? '', calls: new Set(callsIn(body)) }));
  for (const called of reaching) for (const { name, calls } of definitions) if (calls.has(called)) reaching.add(name);
  return texts.flatMap((text) => callsIn(text.replace(DEFINITION, ''))).some((name) => reaching.has(name));
}

/** Why no test may import these files. An application may reach any client that it imports as it starts. */
export async function hazardOfImporting(
  files: readonly string[],
  isApplication: boolean,
  project: Project,
): Promise<string | undefined> {
  const texts = await textsBehind(files, project);
  const client = texts.map((text) => CLIENT.exec(text)?.[1]).find(Boolean);
  if (client === undefined) return undefined;
  if (texts.some((text) => UNSEEN_CLIENT.test(text))) return 'its code imports redis, which a test could really reach';
  return isApplication || reachesAsItLoads(texts)
    ? `as it loads, its code may use ${client}, which a test would really do`
    : undefined;
}

/** Finds in a revision's source what starts the application that a route belongs to. It runs nothing. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { LoadRequest, Place } from '@confidence-scorer/executor-api';
import type { Bundler } from './bundler.js';

type Application = NonNullable<LoadRequest['application']>;

const SOURCE = /(?<!\.(d|test|spec|e2e-spec|config|min))\.[cm]?[jt]s$/;
const NO_SOURCE = /^(\.|(node_modules|dist|build|coverage|public|tests?|__tests__|e2e|scripts|examples?|generated)$)/;
const STARTS = /\.listen\(|(?<![.\w])serve\(|NestFactory\.create\b/;
const BUILDS =
  /\bexpress\(\)|require\(['"](express|fastify)['"]\)\(|\b[fF]astify(<.*>)?\(|new \w*Hono\b|NestFactory\.create\b|createHTTPServer\(|fetchRequestHandler\(/;
const NEST_MODULE = /\.module\.[jt]s$/;
const LOADS_FOLDERS = /autoload|readdir|\bglob\b/i;
const NEXT_ROUTE = /^(.*\/)?(?:app\/(?:.*\/)?route|pages\/api\/.*)\.[jt]sx?$/;
const USE_SERVER = /^(\s|\/\/.*)*['"]use server['"]/;
const GUARD = /auth|guard|middleware|session|permission/i;
const MAX_ENTRIES = 3;
const MAX_FILES = 5000;
const MAX_CONSTANTS = { numbers: 24, strings: 60 };
const LITERAL =
  /\/\/.*|\/\*[^]*?\*\/|(?:from|import|require)\s*\(?\s*['"].*?['"]|(['"`])((?:(?!\1)[^\\\n$])*)\1|(?<![\w.$])(\d+(?:\.\d+)?)\b/g;

export class Applications {
  private files: readonly string[] | undefined;
  private readonly texts = new Map<string, string>();

  constructor(
    private readonly root: string,
    private readonly bundler: Bundler,
  ) {}

  /** Also gives the further modules that the bundle needs. */
  async around(place: Place): Promise<{ application: Application; modules: string[] }> {
    const { file, exposure } = place;
    const homes = [...new Set([...(exposure?.sites ?? []).map((site) => site.file), file])];
    const isServed = exposure?.as !== 'schema' && !(NEXT_ROUTE.test(file) && !exposure?.sites);
    const entries = isServed ? await this.entriesFor(homes[0] ?? file) : [];
    const started = [...entries.map((entry) => entry.file), ...this.middlewareOf(entries[0]?.file ?? file)];
    const guards = (await Promise.all([...started, ...homes].map((one) => this.bundler.reach(one))))
      .flat()
      .filter((it) => GUARD.test(it));
    const own = this.text(file)
      .split('\n')
      .slice(place.line - 1, place.endLine)
      .join('\n');
    const behindGuards = (await Promise.all(guards.sort().map((one) => this.bundler.reach(one)))).flat().sort();
    const constants = constantsIn([
      own,
      ...[...new Set([...guards, ...homes, ...behindGuards])].map((one) => this.text(one)),
    ]);
    const rawSubject = guards.some((one) => /\bsub:\s*[\w.]+\s*[,}]/.test(this.text(one)));
    return {
      application: { entries, constants, userKey: this.userKey(), rawSubject },
      modules: [...homes, ...started],
    };
  }

  /** Whether it is a server action of an application whose users sign in through a library. */
  takesCaller({ file, kind }: Pick<Place, 'file' | 'kind'>): boolean {
    const isAction =
      kind === 'function' &&
      existsSync(join(this.root, file)) &&
      USE_SERVER.test(readFileSync(join(this.root, file), 'utf8'));
    return isAction && /"(next-auth|@clerk\/nextjs)"/.test(this.text(posix.join(this.packageOf(file), 'package.json')));
  }

  /** The modules that lead to it, outermost first. A route that none leads to is still asked of the application. */
  private async entriesFor(home: string): Promise<Application['entries']> {
    const starting = this.all().filter(
      (file) => SOURCE.test(file) && (STARTS.test(this.text(file)) || BUILDS.test(this.text(file))),
    );
    const candidates = starting.length > 0 ? starting : this.all().filter((file) => NEST_MODULE.test(file));
    const graphs = await Promise.all(
      candidates.map(async (file) => ({ file, reached: await this.bundler.reach(file) })),
    );
    const leading = graphs.filter(({ reached }) => reached.includes(home));
    const folder = this.packageOf(home);
    const beside = graphs.filter(({ file }) => this.packageOf(file) === folder && !NEXT_ROUTE.test(file));
    const findsItsRoutes = beside.some(({ reached }) => reached.some((file) => LOADS_FOLDERS.test(this.text(file))));
    const rank = ({ file }: { file: string }): number => Number(STARTS.test(this.text(file)));
    return (leading.length > 0 || findsItsRoutes ? leading : beside)
      .sort((one, other) => rank(other) - rank(one) || other.reached.length - one.reached.length)
      .slice(0, MAX_ENTRIES)
      .map(({ file }) => ({ file, builds: BUILDS.test(this.text(file)) }));
  }

  private middlewareOf(route: string): string[] {
    const folder = /^(.*?\/)??(?=app\/|pages\/api\/)/.exec(NEXT_ROUTE.test(route) ? route : '')?.[0];
    return this.all().filter(
      (file) => /^(middleware|proxy)\.[jt]s$/.test(posix.basename(file)) && file === folder + posix.basename(file),
    );
  }

  private packageOf(file: string): string {
    const folder = posix.dirname(file);
    return folder === '.' || this.all().includes(`${folder}/package.json`) ? folder : this.packageOf(folder);
  }

  /** As the first table or model of users declares its id. */
  private userKey(): Application['userKey'] {
    for (const file of this.all().filter((one) => /\.(prisma|sql)$|schema[^/]*\.[jt]s$|entity\.ts$/.test(one))) {
      const id =
        /(?:model|table(?: if not exists)?|Table\(|class)\s*["'`]?(?:\w+"?\."?)?users?\b[^]{0,200}?\bid\b.*/i.exec(
          this.text(file),
        )?.[0];
      if (id) return /uuid/i.test(id) ? 'uuid' : /\bid\b.*(string|text|char)/i.test(id) ? 'text' : 'integer';
    }
    return 'integer';
  }

  private all(): readonly string[] {
    if (this.files) return this.files;
    const [folders, files]: [string[], string[]] = [[''], []];
    for (const folder of folders) {
      // Links are passed over: one could lead out of the revision.
      for (const entry of files.length < MAX_FILES
        ? readdirSync(join(this.root, folder), { withFileTypes: true })
        : []) {
        if (entry.isFile()) files.push(folder + entry.name);
        else if (entry.isDirectory() && !NO_SOURCE.test(entry.name)) folders.push(`${folder}${entry.name}/`);
      }
    }
    return (this.files = files.sort());
  }

  private text(file: string): string {
    const text = this.texts.get(file) ?? (this.all().includes(file) ? readFileSync(join(this.root, file), 'utf8') : '');
    this.texts.set(file, text);
    return text;
  }
}

/** Words and numbers that a request might be compared with: no message, query or status. */
function constantsIn(texts: readonly string[]): Application['constants'] {
  const literals = texts.flatMap((text) => [...text.matchAll(LITERAL)]);
  const strings = literals.flatMap(([, , text]) =>
    text && /^(\S{1,40}|\w+ )$/.test(text) && !text.startsWith('/') ? [text] : [],
  );
  const numbers = literals.flatMap(([, , , digits]) =>
    digits && !/^[2-5]0[1-9]$|^(400|422)$/.test(digits) ? [Number(digits)] : [],
  );
  return {
    numbers: [...new Set(numbers)].slice(0, MAX_CONSTANTS.numbers),
    strings: [...new Set(strings)].slice(0, MAX_CONSTANTS.strings),
    patterns: [],
  };
}

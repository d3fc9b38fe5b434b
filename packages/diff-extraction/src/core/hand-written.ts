/** Tells hand-written source from what was built, generated, minified or copied. */
import { posix } from 'node:path';

const BUILD_FOLDER = /^(dist|build|out|coverage)$/;
/** No compiler writes these. Setuptools copies Python to `build/lib`. */
const NEVER_BUILT = /(?<!\.d)\.[cm]?tsx?$|(?<!(^|\/)build\/(lib|bdist).*)\.py$/;
const SERVED_FOLDER = /(^|\/)(static|public|assets|www|wwwroot|resources|themes?)\//;
const PACKAGE_FILE =
  /^((un)?licen[cs]e(\.txt|\.md|-\w+)?|copying|package\.json|bower\.json|modules\.txt|vendor\.txt|autoload\.php|metadata|.*\.min\.(js|css))$/i;
const APPLICATION_FILE =
  /(^|[._-])(models?|views?|apps|admin|urls|routes?|router|controllers?|services?|module|page|forms|serializers|schemas?)\.\w+$/;
const MANIFESTS = ['package.json', 'pyproject.toml', 'setup.py'];

/** Folders of the project's own that are named like those of other people's code, or of build output. */
export class Namesakes {
  private readonly files: ReadonlySet<string>;
  private readonly vendored = new Map<string, boolean>();

  constructor(files: Iterable<string>) {
    this.files = new Set(files);
  }

  /** The path with such folders renamed, so that the patterns can judge the rest of it. */
  disguise(file: string): string {
    const segments = file.split('/');
    const isOwn = (segment: string, index: number): boolean =>
      segment === 'vendor'
        ? !this.isVendored(segments.slice(0, index + 1).join('/'))
        : BUILD_FOLDER.test(segment) && NEVER_BUILT.test(file);
    return segments.map((segment, index) => (isOwn(segment, index) ? `own-${segment}` : segment)).join('/');
  }

  private isVendored(folder: string): boolean {
    const answer = this.vendored.get(folder) ?? this.holdsPackages(folder);
    this.vendored.set(folder, answer);
    return answer;
  }

  private holdsPackages(folder: string): boolean {
    const inside = [...this.files].filter((file) => file.startsWith(`${folder}/`));
    if (SERVED_FOLDER.test(folder) || inside.some((file) => PACKAGE_FILE.test(posix.basename(file)))) return true;
    const parent = posix.dirname(folder);
    const isAtTop = parent === '.' || MANIFESTS.some((name) => this.files.has(`${parent}/${name}`));
    return (
      isAtTop && !inside.some((file) => posix.dirname(file) === folder && APPLICATION_FILE.test(posix.basename(file)))
    );
  }
}

const HEADER = /^(?:\s+|\/\/.*|#.*|\/\*[^]*?(?:\*\/|$)|("""|'{3})[^]*?(?:\1|$)|['"]use \w+['"];?)*/;
const GENERATED_MARK =
  /^\W*(@generated\b|(this file (is|was) )?(code |auto-?|automatically )?generated\b.*do not (edit|modify))/im;
const VENDORED_MARK = /\/\*!|@license|\bvendored\b|\b(copied|taken) from\b|permission is hereby granted/i;
const HEADER_BYTES = 500;
const MINIFIED_LINE_LENGTH = 1000;
const QUOTED = /"[^"\n]*"|'[^'\n]*'|`[^`]*`/g;
const CODE = /\bfunction\b|=>|\breturn\b/g;

export function looksForeign(file: string, content: Buffer): boolean {
  // A generator has the mark too, in the text that it writes.
  const header = HEADER.exec(content.toString('utf8', 0, HEADER_BYTES))?.[0] ?? '';
  if (GENERATED_MARK.test(header) || (/(^|\/)vendor\//.test(file) && VENDORED_MARK.test(header))) return true;
  return isMinified(content.toString('latin1'));
}

/** Its long lines are code, and hold most of it. An inline image or table makes a long line too. */
function isMinified(text: string): boolean {
  const lines = text.split('\n');
  if (text.length / lines.length <= MINIFIED_LINE_LENGTH) return false;
  const codeIn = (part: string): number => part.replace(QUOTED, '').match(CODE)?.length ?? 0;
  const dense = lines.filter((line) => line.length > MINIFIED_LINE_LENGTH && line.split(' ').length < line.length / 20);
  return 2 * codeIn(dense.join('\n')) > codeIn(text);
}

import { present, type Sandbox } from './sandbox.js';

export function sandboxExec(program: string): Sandbox {
  const subpaths = (paths: readonly string[]): string =>
    present(paths)
      .map((path) => `(subpath ${JSON.stringify(path)})`)
      .join(' ');
  return {
    level: 'sandbox-exec',
    wrap: (command, view) => {
      // Later rules win.
      const profile = [
        '(version 1) (allow default) (deny network*) (deny file-write*)',
        '(deny process-info*) (allow process-info* (target self)) (deny signal) (allow signal (target self))',
        '(deny file-read-data (subpath "/Users") (subpath "/Volumes") (subpath "/private/var/folders"))',
        `(allow file-read-data ${subpaths([...view.readable, ...view.writable])})`,
        `(allow file-write* (literal "/dev/null") ${subpaths(view.writable)})`,
      ];
      return { program, args: ['-p', profile.join('\n'), command.program, ...command.args] };
    },
  };
}

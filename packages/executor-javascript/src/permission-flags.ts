/** Node's own guard, for where there is no sandbox: no writes elsewhere, no native modules, processes or threads. */
export function permissionFlags(writable: readonly string[]): string[] {
  const flag = process.allowedNodeEnvironmentFlags.has('--permission') ? '--permission' : '--experimental-permission';
  return [flag, '--allow-fs-read=*', ...[...writable, '/dev/null'].map((path) => `--allow-fs-write=${path}`)];
}

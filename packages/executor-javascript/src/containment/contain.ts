import { changeDescriptorsByPath } from './descriptors.js';
import { explainPermissions } from './permissions.js';
import { hideOtherFiles } from './reads.js';
import { expectNoSandbox } from './sqlite.js';

/** For a process that runs under Node's permission model, with no sandbox around it. */
export function containWithoutSandbox(visible: readonly string[]): void {
  explainPermissions();
  changeDescriptorsByPath();
  hideOtherFiles(visible);
  expectNoSandbox();
}

// Prints what a test's result depends on besides files. It is an input of Nx's test targets.
import { spawnSync } from 'node:child_process';

const versionOf = (program) => spawnSync(program, ['--version'], { encoding: 'utf8' }).stdout;
const variables = Object.entries(process.env).filter(([name]) => name.startsWith('CONFIDENCE_TEST_'));

console.log(process.version, process.platform, ['python3', 'git', 'bwrap'].map(versionOf), variables.sort());

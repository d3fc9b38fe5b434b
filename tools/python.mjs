// Runs the Python that has the tools of requirements.txt, in the working folder, on any system.
import { run } from './lib/commands.mjs';
import { installPythonTools } from './lib/python-tools.mjs';

process.exit(run(installPythonTools(), process.argv.slice(2), { cwd: process.cwd() }) ? 0 : 1);

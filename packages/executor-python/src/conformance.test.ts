import { execFileSync } from 'node:child_process';
import { conformanceCases } from '@confidence-scorer/executor-api/conformance';
import { test } from '@jest/globals';
import { python } from './index.js';

const program = process.platform === 'win32' ? 'python' : 'python3';
const interpreter = execFileSync(program, ['-c', 'import sys; print(sys.executable)']).toString().trim();

const sources = {
  doubles: 'def f(n: int):\n    return n * 2\n',
  throws: 'def f():\n    raise ValueError("no")\n',
  hangs: 'def f(endless):\n    while endless:\n        pass\n    return 0\n',
  writes: 'def f():\n    with open("out.txt", "a") as file:\n        file.write("x")\n',
  counts: 'def f(n):\n    global _total\n    _total += n\n    return _total\n_total = 0\n',
  lacksImport: 'def f():\n    pass\nimport not_installed\n',
};

test.each(conformanceCases({ language: python, interpreter, extension: '.py', sources }))('%s', (_title, run) => run());

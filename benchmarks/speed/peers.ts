import { DISCOUNT, type Files } from './subjects.js';

/** What a developer would write by hand for the same pair, with each tool's defaults. */
export const JEST_PROJECT: Files = {
  'package.json': JSON.stringify({ jest: { preset: 'ts-jest' } }),
  'tsconfig.json': JSON.stringify({
    compilerOptions: { strict: true, target: 'es2022', module: 'commonjs', esModuleInterop: true, skipLibCheck: true },
  }),
  'base.ts': DISCOUNT.typescript('discount', false),
  'head.ts': DISCOUNT.typescript('discount', true),
  'same.test.ts': `import fc from 'fast-check';
import { discount as base } from './base';
import { discount as head } from './head';

test('both versions agree', () => {
  fc.assert(fc.property(fc.double(), fc.double(), (price, percent) => Object.is(head(price, percent), base(price, percent))));
});
`,
  'loop.cjs': `const fc = require('fast-check');
${[false, true].map((isHead) => DISCOUNT.typescript(isHead ? 'head' : 'base', isHead).replace(/export |: number/g, '')).join('')}
const numRuns = 300000;
const before = process.cpuUsage();
fc.assert(fc.property(fc.double(), fc.double(), (price, percent) => Object.is(head(price, percent), base(price, percent))), { numRuns });
const { user, system } = process.cpuUsage(before);
console.log(numRuns / ((user + system) / 1e6));
`,
};

export const PYTEST_PROJECT: Files = {
  'base.py': DISCOUNT.python('discount', false),
  'head.py': DISCOUNT.python('discount', true),
  'test_same.py': `from hypothesis import given, strategies as st
import base, head

@given(st.integers(), st.integers())
def test_both_versions_agree(price, percent):
    assert head.discount(price, percent) == base.discount(price, percent)
`,
  'loop.py': `import time
from hypothesis import given, settings, strategies as st
import base, head

EXAMPLES = 3000

@settings(max_examples=EXAMPLES, database=None, deadline=None)
@given(st.integers(), st.integers())
def agree(price, percent):
    assert head.discount(price, percent) == base.discount(price, percent)

before = time.process_time()
agree()
print(EXAMPLES / (time.process_time() - before))
`,
};

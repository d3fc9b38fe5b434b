import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { PYTHON_TOOLS, score } from './testing/command.js';
import { type Files, withChange } from './testing/repository.js';

test('the report says that SQLite stood in for MySQL', async () => {
  const files = (sum: string): Files => ({
    'confidence.yml': `python: ${JSON.stringify(join(PYTHON_TOOLS, 'bin', 'python'))}\nmax_examples: 20\n`,
    'store.py': `from sqlalchemy import create_engine, text
engine = create_engine("mysql+pymysql://shop@db/shop")
def next_after(n: int) -> int:
    with engine.connect() as connection:
        return n + connection.scalar(text("SELECT ${sum}"))
`,
  });
  await withChange({ base: files('1'), head: files('2 - 1') }, async ({ root }) => {
    const { report } = await score(root, ['--effort', 'quick']);
    expect(report.notes.join('\n')).toContain('store.py::next_after: SQLite stood in for MySQL');
  });
});

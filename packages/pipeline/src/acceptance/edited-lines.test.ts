import { expect, test } from '@jest/globals';
import { editedLines } from './edited-lines.js';

const PATCH = `--- a/a.ts
+++ b/a.ts
@@ -1,4 +1,5 @@
 one
-two
+2
+2.5
 three
-four
+4
@@ -9 +9,0 @@
-nine
@@ -20 +20,2 @@
-if (price < 0) fail();
+if (isLoud) fail();
+if (price <= 0) fail();
`;

test.each([
  [2, 3, ['-two', '+2', '+2.5']],
  [3, 3, ['-two', '+2.5']],
  [5, 5, ['-four', '+4']],
  [10, 10, ['-nine']],
  [1, 1, []],
  [20, 20, ['+if (isLoud) fail();']],
  [21, 21, ['-if (price < 0) fail();', '+if (price <= 0) fail();']],
])('lines %i to %i', (line, endLine, expected) => {
  expect(editedLines(PATCH, [{ cause: 'a.ts::f', file: 'a.ts', line, endLine }])).toEqual(expected);
});

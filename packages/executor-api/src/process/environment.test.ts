import { expect, test } from '@jest/globals';
import { windowsProgram } from './environment.js';

test.each([
  ['D:\\Win', 'D:\\Win\\System32\\taskkill.exe'],
  ['', 'C:\\Windows\\System32\\taskkill.exe'],
  ['.', 'C:\\Windows\\System32\\taskkill.exe'],
])('a program of Windows is never looked for in the working folder (%j)', (systemRoot, path) => {
  expect(windowsProgram('taskkill', systemRoot)).toBe(path);
});

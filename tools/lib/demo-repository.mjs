import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const pricing = (check) => `export function applyDiscount(price: number, percent: number): number {
  if (${check}) throw new RangeError('percent must be between 0 and 100');
  return price - (price * percent) / 100;
}
`;

const refunds = (check) => `def refund(paid: float, percent: float) -> float:
    if ${check}:
        raise ValueError("percent must be between 0 and 100")
    return paid * percent / 100
`;

const BASE = {
  'src/pricing.ts': pricing('percent < 0 || percent > 100'),
  'src/cart.ts': `export function cartTotal(lines: { price: number; quantity: number }[]): number {
  let total = 0;
  for (const line of lines) total += line.price * line.quantity;
  return total;
}
`,
  'billing/refunds.py': refunds('percent < 0 or percent > 100'),
};

const HEAD = {
  'src/pricing.ts': pricing('percent > 100'),
  'src/cart.ts': `export function cartTotal(lines: { price: number; quantity: number }[]): number {
  return lines.reduce((total, { price, quantity }) => total + price * quantity, 0);
}
`,
  'billing/refunds.py': refunds('percent > 100'),
};

/** A temporary repository whose last commit "simplifies" three functions: one rightly, two not. */
export function createDemoRepository() {
  const repo = mkdtempSync(join(tmpdir(), 'confidence-demo-'));
  const settings = ['user.name=Demo', 'user.email=demo@example.com', 'commit.gpgsign=false', 'core.autocrlf=false'];
  const git = (...args) => execFileSync('git', [...settings.flatMap((one) => ['-c', one]), ...args], { cwd: repo });
  git('init', '--quiet', '--initial-branch=main');
  for (const [message, files] of [
    ['Add pricing', BASE],
    ['Simplify the validation', HEAD],
  ]) {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(repo, path)), { recursive: true });
      writeFileSync(join(repo, path), text);
    }
    git('add', '--all');
    git('commit', '--quiet', '--no-verify', '--message', message);
  }
  return repo;
}

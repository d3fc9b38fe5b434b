import { plainLine } from '@confidence-scorer/report';
import type { Session } from '../session.js';

export async function runInitGitHub(repo: string, action: string | undefined, session: Session): Promise<void> {
  const { initGitHub } = await import('@confidence-scorer/github');
  const { written, nextSteps } = await initGitHub({ repo, action, env: session.env, signal: session.signal });
  const lines = [...written.map((path) => `Wrote ${path}`), '', 'Next:', ...nextSteps.map((step) => `- ${step}`)];
  session.stdout.write(`${lines.map(plainLine).join('\n')}\n`);
}

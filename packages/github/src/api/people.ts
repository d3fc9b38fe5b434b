import { z } from 'zod';
import { except, type Api } from './client.js';
import { account, type Account } from './shapes.js';

export const JOB_AUTHOR = 'github-actions[bot]';

/** Only a personal token is told who it is. */
export async function loginOf(api: Api): Promise<string> {
  return (await api.get('/user', account).catch(except('forbidden')))?.login ?? JOB_AUTHOR;
}

/** Logins ignore letter case. */
export function isAmong(user: Account | null | undefined, logins: readonly string[]): boolean {
  return logins.some((login) => login.toLowerCase() === user?.login.toLowerCase());
}

/** Whether it is a person with write access. Throws where the token may not ask. */
export async function canWrite({ login, type }: Account, api: Api): Promise<boolean> {
  if (type === 'Bot') return false;
  const path = `collaborators/${encodeURIComponent(login)}/permission`;
  const { permission } = await api.get(path, z.object({ permission: z.string() }));
  return ['admin', 'write'].includes(permission);
}

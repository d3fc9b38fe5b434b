import type { Change, FilePatch } from './change.js';

export type Withholding = 'untracked' | 'secret' | 'lockfile' | 'binary';

const SECRET_FILES = [
  /(^|\/)\.env(rc)?([._-][^/]*)?$/,
  /\.(env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfvars|tfvars\.json|tfstate|tfstate\.backup)$/,
  /(^|\/)(\.npmrc|\.yarnrc\.yml|\.pypirc|[._]netrc|\.pgpass|\.htpasswd|\.git-credentials|\.dev\.vars|kubeconfig)$/,
  /(^|\/)id_(rsa|dsa|ecdsa|ed25519)[^/.]*$/,
  /(^|\/)(\.ssh|\.aws|\.gnupg|\.kube|\.secrets)\/|(^|\/)\.docker\/config\.json$/,
  // Data files only: secrets.ts is code that handles secrets, and wants a review.
  /(^|[/._-])(secrets?|credentials?|service[-_]?account)([._-][^/]*)?\.(json|ya?ml|toml|ini|cfg|conf|properties|txt|xml)$/,
  /(^|\/)\.?(secrets?|credentials)$/,
];
const LOCKFILE = /(\.lockb?|\.lockfile|[.-]lock\.(json|ya?ml)|(^|\/)(npm-shrinkwrap\.json|go\.sum|pylock\.toml))$/;

const isSecretFile = (path: string): boolean => SECRET_FILES.some((pattern) => pattern.test(path.toLowerCase()));

/** Whether the functions and constants of a file stay out of every prompt. */
export const isPrivate = (path: string, { files }: Change): boolean =>
  isSecretFile(path) || files.some((file) => file.untracked && (file.path === path || file.basePath === path));

/** Why a file is never sent to a model, if it is not. */
export function withholding({ path, basePath = path, binary, untracked }: FilePatch): Withholding | undefined {
  if (untracked) return 'untracked';
  if (isSecretFile(path) || isSecretFile(basePath)) return 'secret';
  if (LOCKFILE.test(path)) return 'lockfile';
  return binary ? 'binary' : undefined;
}

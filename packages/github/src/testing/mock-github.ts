import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterEach } from '@jest/globals';

export const TOKEN = 'token-of-the-job';
export const JOB = { login: 'github-actions[bot]', type: 'Bot' };
export const MAINTAINER = { login: 'maintainer', type: 'User' };
export const UPSTREAM = { id: 1, owner: { login: 'acme' }, default_branch: 'main' };
export const FORK = { id: 2, owner: { login: 'contributor' } };

export type Pull = ReturnType<typeof pullRequest>;
type Answer = [status: number, body?: unknown, headers?: Record<string, string>];

export function pullRequest(
  base: string,
  head: string,
  { repo = UPSTREAM as typeof FORK, labels = [] as string[], number = 7, ref = 'feature' } = {},
) {
  return {
    number,
    labels: labels.map((name) => ({ name })),
    base: { ref: 'main', sha: base },
    head: { ref, sha: head, repo },
  };
}

/** A run of confidence.yml for a pull request. */
export function checkRun({ head }: Pull, status = 'completed', id = 500) {
  const source = { event: 'pull_request', head_sha: head.sha, head_branch: head.ref, head_repository: head.repo };
  const conclusion = status === 'completed' ? 'failure' : null;
  return { id, ...source, status, conclusion, run_attempt: 1, run_started_at: new Date(START).toISOString() };
}

const START = Date.UTC(2026, 0, 1);
const running: (() => void)[] = [];
afterEach(() => running.splice(0).forEach((stop) => stop()));

/** As much of GitHub's REST API as the Action uses, on loopback, for the repository acme/shop. */
export class MockGitHub {
  url = '';
  pulls: Pull[] = [];
  comments: { id: number; issue: number; body: string; user: { login: string } | null }[] = [];
  events: object[] = [];
  /** Newest first. */
  runs: object[] = [];
  /** Those of confidence.yml, newest first. One that is under way ends when it is next looked up by its id. */
  checks: ReturnType<typeof checkRun>[] = [];
  permissions: Record<string, string> = { maintainer: 'write' };
  readOnly = false;
  /** Of a personal token. */
  owner?: { login: string };
  readonly requests: string[] = [];
  /** Each answers the first request that it matches, in the API's stead. */
  readonly faults: [RegExp, Answer][] = [];

  #seconds = 0;

  static async start(): Promise<MockGitHub> {
    const github = new MockGitHub();
    const server = createServer(async (request, response) => {
      const [status, body = {}, headers = {}] = github.#answer(request, await text(request));
      response.writeHead(status, headers).end(JSON.stringify(body));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    running.push(() => server.close().closeAllConnections());
    github.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/api/v3`;
    return github;
  }

  addComment(body: string, user: { login: string } | null, issue = 7): void {
    this.comments.push({ id: 1000 + this.comments.length, issue, body, user });
  }

  /** Each reading is a second later. */
  now(): string {
    return new Date(START + 1000 * ++this.#seconds).toISOString();
  }

  #answer({ method, url: path, headers }: IncomingMessage, sent: string): Answer {
    const url = new URL(path!, this.url);
    const route = `${method} ${url.pathname.replace(/^\/api\/v3(\/repos\/acme\/shop)?/, '')}`;
    this.requests.push(route);
    const fault = this.faults.findIndex(([pattern]) => pattern.test(route));
    if (fault >= 0) return this.faults.splice(fault, 1)[0]![1];
    if (headers.authorization !== `Bearer ${TOKEN}`) return [401];
    const id = Number(/\d+/.exec(route));
    const found = (value: unknown): Answer => (value ? [200, value] : [404]);
    const body: string = (sent && JSON.parse(sent).body) ?? '';
    const check = this.checks.find((run) => run.id === id);
    if (method !== 'GET' && this.readOnly) return [403, { message: 'Resource not accessible by integration' }];
    if (body.length > 65_536) return [422];

    switch (route.replace(/\d+|(?<=collaborators\/)[^/]+/, '*')) {
      case 'GET /user':
        return this.owner ? [200, this.owner] : [403];
      case 'GET /pulls/*':
        return found(this.pulls.find(({ number }) => number === id));
      case 'GET /pulls':
        return page(
          url,
          this.pulls.filter(({ head }) => `${head.repo.owner.login}:${head.ref}` === url.searchParams.get('head')),
        );
      case 'GET /issues/*/comments':
        return page(
          url,
          this.comments.filter(({ issue }) => issue === id),
        );
      case 'POST /issues/*/comments':
        this.addComment(body, this.owner ?? JOB, id);
        return [201, { created_at: this.now() }];
      case 'PATCH /issues/comments/*':
        return found(
          Object.assign(
            this.comments.find((comment) => comment.id === id)!,
            { body },
          ),
        );
      case 'GET /issues/*/events':
        return page(url, this.events);
      case 'GET /actions/runs':
        return page(url, this.runs, (items) => ({ workflow_runs: items }));
      case 'GET /actions/workflows/confidence.yml/runs': {
        const runs = this.checks.filter((run) => run.head_sha === url.searchParams.get('head_sha'));
        return page(url, runs, (items) => ({ workflow_runs: items }));
      }
      case 'GET /actions/runs/*':
        return found(check && Object.assign(check, { status: 'completed', conclusion: check.conclusion ?? 'success' }));
      case 'POST /actions/runs/*/cancel':
        if (check?.status !== 'in_progress') return [409];
        Object.assign(check, { status: 'completed', conclusion: 'cancelled' });
        return [202];
      case 'POST /actions/runs/*/rerun':
        if (check?.status !== 'completed') return [403, { message: 'This workflow is already running' }];
        Object.assign(check, { status: 'in_progress', conclusion: null, run_started_at: this.now() });
        check.run_attempt++;
        return [201];
      case 'GET /collaborators/*/permission':
        return [200, { permission: this.permissions[route.split('/')[2]!] ?? 'read' }];
      default:
        return [404];
    }
  }
}

function page(url: URL, items: object[], wrap = (some: object[]): unknown => some): Answer {
  const [size, number] = [Number(url.searchParams.get('per_page') ?? 30), Number(url.searchParams.get('page') ?? 1)];
  url.searchParams.set('page', `${number + 1}`);
  const link = `<${url.origin}/first>; rel="first"${number * size < items.length ? `, <${url}>; rel="next"` : ''}`;
  return [200, wrap(items.slice((number - 1) * size, number * size)), { link }];
}

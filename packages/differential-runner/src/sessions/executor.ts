import { cp, mkdir, mkdtemp, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { Channel, executorEnvironment, type Launch, type LoadRequest } from '@confidence-scorer/executor-api';
import type { Side } from '@confidence-scorer/input-generation';
import { RunnerError } from '../errors.js';
import { PostgresClient } from '../postgres/service.js';
import { allVisible } from '../sandbox/sandbox.js';
import { type Host, LOAD_PATIENCE } from './host.js';
import { hideOwnPaths } from './own-paths.js';

/** All that is fixed when an executor starts. */
export interface Berth {
  readonly side: Side;
  readonly root: string;
  /** It works in a copy of the root, which it may write to. */
  readonly writable: boolean;
  readonly seed: number;
}

/** One process in its sandbox, with its scratch folder. It serves one function at a time. */
export class Executor {
  readonly channel: Channel;
  wasReleased = false;
  private readonly postgres: PostgresClient;

  private constructor(
    private readonly host: Host,
    readonly settings: Omit<LoadRequest, keyof ReturnType<Launch['load']>>,
    private readonly connect: () => Channel,
  ) {
    this.channel = connect();
    this.postgres = new PostgresClient(host.postgres);
    this.channel.database = (call) => this.postgres.answer(call);
  }

  static async start(host: Host, launch: Launch, { side, root: shared, writable, seed }: Berth): Promise<Executor> {
    const scratch = await mkdtemp(join(host.folder, 'executor-'));
    await Promise.all(['home', 'tmp'].map((name) => mkdir(join(scratch, name))));
    const root = writable ? join(`${scratch}-copy`, basename(shared)) : shared;
    if (writable) await cp(shared, root, { recursive: true, verbatimSymlinks: true });

    const view = {
      cwd: root,
      readable: [shared, ...launch.readable],
      writable: [scratch, ...launch.writable, ...(writable ? [root] : [])],
    };
    const isBare = host.sandbox.level === 'none';
    const command = host.sandbox.wrap(launch.command(isBare ? view.writable : undefined), view);
    const env = executorEnvironment(scratch, { ...host.env, ...launch.env(seed) });
    const rewrite = hideOwnPaths(side, [root, shared], host.folder);
    const { memoryMegabytes } = host;
    const visible = isBare ? allVisible(view) : undefined;
    return new Executor(
      host,
      { type: 'load', side, root, scratch, writable, visible, seed, memoryMegabytes },
      () => new Channel(command, { cwd: root, env }, host.signal, host.watchdog, rewrite),
    );
  }

  /** Has it forget its function. False if it cannot, and has to be closed. */
  async release(): Promise<boolean> {
    if (this.host.signal.aborted) return false;
    this.channel.send({ type: 'release' });
    const reply = await this.channel.receive(this.host.callTimeoutSeconds).catch(() => undefined);
    this.wasReleased = reply?.type === 'released';
    return this.wasReleased;
  }

  /** For one that died. If another dies too with none of the user's code in it, the machine is at fault. */
  async requireSoundMachine(): Promise<void> {
    const { sandbox, callTimeoutSeconds } = this.host;
    const channel = this.connect();
    channel.hangUp();
    const ending = await channel.receive(callTimeoutSeconds * LOAD_PATIENCE).finally(() => channel.close());
    if (ending.type !== 'died' || channel.leftCleanly) return;
    throw new RunnerError(
      `No executor starts on this machine, with isolation ${sandbox.level} (${ending.reason}). Check the interpreter, the temporary folder and limits.memory_megabytes.`,
    );
  }

  async close(): Promise<void> {
    const { scratch } = this.settings;
    await this.channel.close();
    // It may have died in the middle of an input, with others waiting for the server.
    void this.postgres.answer({ op: 'end' });
    // What cannot be removed now goes with the run's folder.
    await Promise.allSettled([scratch, `${scratch}-copy`].map((path) => rm(path, { recursive: true, force: true })));
  }
}

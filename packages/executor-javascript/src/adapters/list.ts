import type { Adapter } from './adapter.js';
import { express } from './express/index.js';
import { fastify } from './fastify/index.js';
import { hono } from './hono/index.js';
import { jwt } from './jwt/index.js';
import { nest } from './nest/index.js';
import { next } from './next/index.js';
import { offlineClients } from './offline-clients.js';
import { react } from './react/index.js';
import { sessions } from './sessions/index.js';
import { trpc } from './trpc/index.js';
import { typeorm } from './typeorm.js';
import { valibot } from './valibot/index.js';
import { zod } from './zod/index.js';

/** A framework that is built on another comes before it. */
export const ADAPTERS: readonly Adapter[] = [
  offlineClients,
  typeorm,
  react,
  trpc,
  nest,
  next,
  express,
  fastify,
  hono,
  zod,
  valibot,
  jwt,
  sessions,
];

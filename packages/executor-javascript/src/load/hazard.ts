/** A written test imports the module with nothing intercepted, and with the user's own settings. */
import { database } from '../database/state.js';
import { scene } from '../observe/scene.js';
import { listeningServers } from '../world/sockets.js';
import type { Modules } from './modules.js';

const SERVICE_CLIENT =
  /require\(["'](?:pg|postgres|pg-promise|mysql2?|mariadb|mssql|oracledb|knex|kysely|typeorm|sequelize|drizzle-orm|mongodb|mongoose|(?:io)?redis|bull(?:mq)?|amqplib|kafkajs|nodemailer|stripe|aws-sdk|firebase-admin|@(?:prisma|libsql|mikro-orm|aws-sdk|google-cloud|supabase|neondatabase|upstash)|[^"']*(?:prisma|sqlite3?))["'/]/;
const READS_SETTINGS = /require\(["'](?:@dotenvx\/|dotenv|config["'])|\bloadEnvFile\b/;
const EFFECTS: Readonly<Record<string, string>> = {
  request: 'makes a request',
  subprocess: 'starts a process',
  refused: 'reaches outside the repository',
};

/** To be asked before loading ends, which forgets what it did. */
export function hazardOfLoading(modules: Modules, isServed: boolean): string | undefined {
  if (database.engine) return 'uses a database';
  const effect = scene.effects.map(({ kind }) => EFFECTS[kind]).find(Boolean);
  if (effect) return effect;
  if (listeningServers.size > 0) return 'starts a server';
  // Whether these connect may depend on settings that no run has.
  const has = (pattern: RegExp): boolean => modules.paths.some((path) => pattern.test(modules.codeOf(path)));
  return (isServed || has(READS_SETTINGS)) && has(SERVICE_CLIENT)
    ? 'may connect to a database or a service'
    : undefined;
}

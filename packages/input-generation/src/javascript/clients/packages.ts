/** The packages whose clients would need the network. */

// prettier-ignore
const SERVICES = [
  'mysql2?', 'mariadb', 'mssql', 'oracledb', 'mongodb', 'mongoose', 'redis', 'ioredis', '@upstash/\\w+', '@elastic/elasticsearch',
  'nodemailer', 'resend', 'postmark', 'twilio', 'stripe', 'braintree', 'razorpay', 'bull', 'bullmq', 'kafkajs', 'pg-boss',
  '@aws-sdk/(?:client|lib)-[\\w-]+', '@google-cloud/[\\w-]+', '@azure/storage-\\w+', 'minio', 'openai', '@anthropic-ai/sdk',
  '@google/genai', '@google/generative-ai', 'groq-sdk', 'cohere-ai', 'ollama', '@pinecone-database/pinecone', '@slack/web-api',
];
export const SERVICE = new RegExp(`^(?:${SERVICES.join('|')})(?:/|$)`);
/** These get a real database or real requests, or need no network at all. */
export const SERVED =
  /^(?:pg|postgres|undici|graphql-request|react-query|@(?:prisma|libsql|tanstack|apollo|supabase|neondatabase)\/)/;

const SIGN = new RegExp(`['"](?:${SERVICES.join('|')})['"/]|\\bnew (?!Prisma|Query)\\w*Client\\(`);

/** Whether a module's text may make one. It spares the compiler where none does. */
export const mayMakeClient = (source: string): boolean => SIGN.test(source);

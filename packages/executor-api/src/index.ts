export type { Language, Launch, Place, Revision, Runtime, RuntimeSettings } from './language.js';
export { Obstacle } from './obstacle.js';
export { Channel, type Command, type Received } from './process/channel.js';
export { executorEnvironment, windowsProgram } from './process/environment.js';
export * from './protocol/commands.js';
export * from './protocol/effect-forms.js';
export * from './protocol/messages.js';
export * from './protocol/outcome.js';
export * from './protocol/read-reply.js';

// The process that runs the JavaScript functions of one revision for the engine, one at a time.
import { install } from './adapters/adapter.js';
import { ADAPTERS } from './adapters/list.js';
import { serve } from './server.js';

install(ADAPTERS);
serve();

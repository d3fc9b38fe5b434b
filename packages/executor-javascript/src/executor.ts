// The process that runs one JavaScript function of one revision for the engine.
import { serve } from './server.js';

serve();

// `npm run api`: builds the libraries and rewrites the listing of each one's public API.
import { writeFileSync } from 'node:fs';
import { must, run } from '../lib/commands.mjs';
import { createLister, listingFileOf } from './api-listing.mjs';
import { LIBRARIES } from './workspaces.mjs';

must(run(process.execPath, ['node_modules/typescript/bin/tsc', '--build']), 'Could not build the libraries.');
const listingOf = createLister();
for (const library of LIBRARIES) writeFileSync(listingFileOf(library), await listingOf(library));

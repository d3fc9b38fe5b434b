import type { Dialect, Outcome } from '@confidence-scorer/executor-api';
import { sentence } from '../compare/render.js';
import type { Sides } from '../sides.js';
import { tell } from './consult.js';
import { lacksSchema, whatTheSchemaLacks } from './database-rules.js';
import { refusedBySqlite } from './other-dialect.js';
import { hasTooManyRecords, refusedAccess } from './rules.js';

/** The reason for no verdict, where the trial counted for nothing because the world around the code is not real. */
export function whatTheWorldLacked({ base, head }: Sides<Outcome>, { imitation }: Dialect): string | undefined {
  const turnedDown = refusedBySqlite({ base, head });
  if (turnedDown) return tell('other-dialect', turnedDown[0], sentence(turnedDown[1]));
  if (lacksSchema({ base, head })) return tell('no-schema', sentence(whatTheSchemaLacks({ base, head })));
  const absent = imitation?.explainAbsentName(base) ?? imitation?.explainAbsentName(head);
  if (absent) return absent;
  const refused = refusedAccess(base) ?? refusedAccess(head);
  if (refused !== undefined) return tell('refused', sentence(refused));
  return hasTooManyRecords(base) || hasTooManyRecords(head) ? tell('too-many-records') : undefined;
}

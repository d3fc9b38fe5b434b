import type { Module } from './module.js';
import type { Names } from './names.js';
import type { Definition, Handover } from './summary.js';

const ROUTE = /^(get|post|put|patch|delete|head|options|all|ws|websocket|view|(re)?path|\w*route|addurlrule)$/;
const REGISTRAR =
  /^(use|on\w*|listen\w*|subscribe|register\w*|connect|receiver|signal|handle|command|action|schedule\w*|cron|process|consume|serve|createserver|setinterval|tool|(before|after|teardown)\w+|\w*(handler|listener|hook|task|job|worker|middleware|callback|event))$/;
/** These take a name and a function too, and keep it for the module's own use or call it at once. */
const NO_REGISTRAR = /^(set|setdefault|replace|replaceall|sub|subn|log|debug|info|warn|error)$/;

/** The functions that a module registers as it loads. Code outside the change calls them, exported or not. */
export function registeredBy(module: Module, names: Names, only: 'routes' | 'all'): Definition[] {
  return (module.summary.handovers ?? []).flatMap((handover) => {
    const meaning = registers(handover, only) ? names.meaningOf(module, handover.link) : undefined;
    return meaning?.kind === 'definition' && meaning.rest.length === 0 ? [meaning.definition] : [];
  });
}

function registers({ taker, named }: Handover, only: 'routes' | 'all'): boolean {
  const word = taker.replaceAll('_', '').toLowerCase();
  return ROUTE.test(word) || (only === 'all' && (REGISTRAR.test(word) || (named && !NO_REGISTRAR.test(word))));
}

import type { Refactoring } from '../../refactoring.js';
import type { Pair } from '../matching.js';
import type { Located } from '../module.js';
import { lastSegmentOf, ownerOf, type Definition } from '../summary.js';
import { type Context, isUnchanged } from './context.js';
import { methodsOf, nameOf } from './pair-renamed.js';
import type { Substitutions } from './substitutions.js';
import { anyOf, lastWordOf, plain, receiversIn } from './words.js';

const OWN_OBJECT = /^(this|self)$/;
const TEMPLATES = ['.html', '.jinja', '.jinja2', '.j2', '.ejs', '.hbs', '.njk', '.pug', '.vue', '.svelte'];
const NO_CALL = '(?!\\()';

/** The fields of the edited classes that no unedited code outside them reads. Edited code answers for itself. */
export async function findInternalFields(
  context: Context,
  exported: ReadonlySet<Definition>,
): Promise<Refactoring['internalFields']> {
  const { sources, revisions, language } = context;
  const classes = sources.changed
    .flatMap(({ base: module }) => module?.summary.definitions.map((definition) => ({ module, definition })) ?? [])
    .filter((each) => methodsOf(each).length > 0 && !exported.has(each.definition) && isEdited(each, context))
    .map((owner) => ({ owner, fields: fieldsOf(owner), word: lastWordOf(nameOf(owner)) }))
    .filter(({ fields }) => fields.length > 0);
  if (classes.length === 0) return [];
  // Untyped code gets the object without importing its class, and calls it `limiter` or `userLimiter`.
  const words = [...new Set(classes.map(({ word }) => `${word.length > 2 ? word.slice(1) : word}.`))];
  const lines = await revisions.grepBase(words, [...language.extensions, ...TEMPLATES]);
  const changed = sources.changed.flatMap(({ base }) => base ?? []);

  const found = classes.map(async ({ owner, fields, word }) => {
    const importers = context.importersOf(owner.module.file);
    const texts = await Promise.all(
      importers.filter((file) => isUnchanged(file, context)).map((file) => sources.content(file)),
    );
    const unedited = changed.flatMap((module) =>
      module.summary.definitions
        .filter((each) => !sources.pairs.get(each)?.edited && !isPartOf({ module, definition: each }, owner))
        .map((each) => ({ module, definition: each })),
    );
    const knowsClass = ({ module }: Located): boolean => module === owner.module || importers.includes(module.file);
    const near = [...texts.map((text) => String(text ?? '')), ...unedited.filter(knowsClass).map(codeOf)];
    const far = [
      ...lines.filter(({ file }) => isUnchanged(file, context)).map(({ line }) => line),
      ...unedited.map(codeOf),
    ];
    const heirs = heirsOf(owner, context);
    const inherited = heirs.flatMap(({ module, definition }) => module.membersOf(definition.name));
    const isRead = (field: string): boolean =>
      near.some((code) => reads(code, field)) ||
      far.some((code) => receiversIn(code, field, NO_CALL).some((name) => plain(name).endsWith(word))) ||
      inherited.some((member) => !sources.pairs.get(member)?.edited && receiversIn(member.source, field).length > 0);
    const internal = fields.filter((field) => !isRead(field));
    return internal.length > 0 ? [owner, ...heirs].map((each) => ({ class: nameOf(each), fields: internal })) : [];
  });
  return (await Promise.all(found)).flat();
}

/** Among the classes of these pairs. */
export function findRenamedFields(pairs: readonly Pair[], substitutions: Substitutions): Refactoring['fields'] {
  return pairs.flatMap(({ base, head }) => {
    if (!base || !head || base.module === head.module || methodsOf(base).length === 0) return [];
    const [before, after] = [fieldsOf(base), fieldsOf(head)];
    return before.flatMap((old) => {
      if (after.includes(old)) return [];
      const now = after.find((name) => !before.includes(name) && substitutions.has(old, name));
      return now === undefined ? [] : [{ base: old, head: now, holder: lastWordOf(nameOf(base)) }];
    });
  });
}

function isEdited({ module, definition }: Located, { sources }: Context): boolean {
  const pair = sources.pairs.get(definition);
  const members = [definition, ...module.membersOf(definition.name)];
  return pair?.head !== undefined && members.some((each) => sources.pairs.get(each)?.edited);
}

/** The public ones that it declares or that its methods use. */
function fieldsOf({ module, definition }: Located): string[] {
  const members = module.membersOf(definition.name);
  const depth = definition.name.split('.').length;
  const isState = ({ kind }: Definition): boolean => kind === 'constant' || kind === 'accessor';
  const used = members.flatMap(({ uses }) => uses.flatMap(({ memberOnly, path }) => (memberOnly && path[depth]) || []));
  const declared = members.filter(isState).map(({ name }) => lastSegmentOf(name));
  const methods = members.filter((each) => !isState(each)).map(({ name }) => lastSegmentOf(name));
  return [...new Set([...declared, ...used])].filter((name) => /^[a-z]\w*$/i.test(name) && !methods.includes(name));
}

function heirsOf(owner: Located, { sources: { names } }: Context): Located[] {
  const all = [...names.base.modules.values()].flatMap((module) =>
    module.summary.definitions.filter(({ bases }) => bases.length > 0).map((definition) => ({ module, definition })),
  );
  const family = new Map([[owner.definition, owner]]);
  for (const parent of family.keys()) {
    for (const each of all) {
      const meanings = each.definition.bases.map((link) => names.base.meaningOf(each.module, link));
      if (meanings.some((it) => it.kind === 'definition' && it.definition === parent))
        family.set(each.definition, each);
    }
  }
  return [...family.values()].slice(1);
}

function isPartOf({ module, definition }: Located, owner: Located): boolean {
  return module === owner.module && [definition.name, ownerOf(definition.name)].includes(owner.definition.name);
}

/** An owner's source holds that of its members, edited or not. */
function codeOf({ module, definition }: Located): string {
  return module.membersOf(definition.name).length > 0 ? '' : definition.source;
}

function reads(code: string, field: string): boolean {
  const name = anyOf([field]);
  const takenApart = new RegExp(`[{,]\\s*${name}\\b[^{};]*\\}\\s*=[^=>]|getattr\\([^,]+, *['"]${name}['"]`);
  return receiversIn(code, field, NO_CALL).some((receiver) => !OWN_OBJECT.test(receiver)) || takenApart.test(code);
}

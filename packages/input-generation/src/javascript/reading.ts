import type { Reference } from '../recipe.js';
import type { Spec } from '../spec.js';
import type { ClientCall } from './clients/client-calls.js';
import { ts, type TS } from './compiler.js';
import { DefinitionQueue } from './definition-queue.js';
import { programFor } from './project/program.js';
import type { Sources } from './project/sources.js';
import { contextsRead } from './react/contexts-read.js';
import { type Handler, handlersOf, typeSeedsOf } from './react/handlers.js';
import { specifiersIn } from './syntax/modules.js';
import { bindingName, isScript, wordsIn } from './syntax/nodes.js';
import type { Target } from './syntax/target.js';
import { CallSites } from './untyped/call-sites.js';

const MAX_NEAR_IMPORTS = 30;

export interface Place {
  readonly depth?: number;
  /** A constructor's parameter, where a class may be an injected service. */
  readonly injected?: boolean;
}

/** Types hold types. What reads a part comes back through these, and so imports nothing above it. */
interface Readers {
  typeSpec(reading: Reading, type: TS.Type, place?: Place): Spec;
  classSpec(reading: Reading, declaration: TS.Node): Spec | undefined;
}

/** The state of reading one signature. Nothing in it outlives the request. */
export class Reading {
  readonly definitions = new DefinitionQueue();
  readonly callSites: CallSites;
  /** Type parameters that the caller of a stand-in chooses, so that no fixed answer is of that type. */
  readonly chosenByCaller = new Set<TS.Type>();
  /** The classes through which an abstract owner is reached. They are set before the program is first used. */
  subclasses: readonly TS.Node[] = [];
  /** Likewise. */
  clientCalls: readonly ClientCall[] = [];
  /** The React contexts that the function reads, if it is a component. */
  readonly contexts: readonly TS.VariableDeclaration[];
  readonly handlers: readonly Handler[];
  #program?: TS.Program;
  #nearFiles?: TS.SourceFile[];

  constructor(
    readonly sources: Sources,
    readonly target: Target,
    /** The declaration file that describes the target's script. */
    readonly typings: TS.SourceFile | undefined,
    mentionedIn: readonly string[],
    private readonly readers: Readers,
  ) {
    this.callSites = new CallSites(sources, target.file, mentionedIn);
    const isComponent = !target.owner && /^([A-Z]|default$)/.test(target.path.at(-1) ?? '');
    this.contexts = isComponent ? contextsRead(sources, target.implementation) : [];
    this.handlers = isComponent ? handlersOf(sources, target) : [];
  }

  /** Made on first use: untyped code needs none. */
  get program(): TS.Program {
    const { declarations, implementation, owner } = this.target;
    // With the owner first, its members share one program.
    const seeds = [owner ?? [], ...declarations, implementation ?? [], this.typings ?? [], ...this.subclasses];
    const ofHandlers = () => this.handlers.flatMap((handler) => typeSeedsOf(this.sources, handler));
    return (this.#program ??= programFor(this.sources, [
      ...seeds.flat(),
      ...this.contexts,
      ...ofHandlers(),
      ...this.clientCalls.map(({ call }) => call),
    ]));
  }

  get checker(): TS.TypeChecker {
    return this.program.getTypeChecker();
  }

  typeSpec(type: TS.Type, place?: Place): Spec {
    return this.readers.typeSpec(this, type, place);
  }

  classSpec(declaration: TS.Node): Spec | undefined {
    return this.readers.classSpec(this, declaration);
  }

  /** The type of a class's instances, where the class is typed and in the program. */
  instanceTypeOf(declaration: TS.Node): TS.Type | undefined {
    if (isScript(declaration) || !this.program.getSourceFile(declaration.getSourceFile().fileName)) return undefined;
    const symbol = this.checker.getTypeAtLocation(declaration).getSymbol();
    return symbol && this.checker.getDeclaredTypeOfSymbol(symbol);
  }

  /** Whether the function's file, or one that it imports, names a member. */
  isMentioned(name: string, declaredIn?: TS.SourceFile): boolean {
    const { file } = this.target;
    if (/^[[<]/.test(name) || wordsIn(file).has(name)) return true;
    this.#nearFiles ??= specifiersIn(file)
      .flatMap((specifier) => this.sources.implementation(specifier, file) ?? [])
      .slice(0, MAX_NEAR_IMPORTS);
    return this.#nearFiles.some((near) => near !== declaredIn && wordsIn(near).has(name));
  }

  /** How the executor finds a class or object of the repository; nothing for one inside a function. */
  referenceTo(declaration: TS.Node): Reference | undefined {
    const { sources, target } = this;
    if (declaration === target.owner && declaration.getSourceFile() === target.file) {
      return { module: sources.relative(target.file), name: target.path.join('.') };
    }
    const declaredIn = declaration.getSourceFile();
    const script =
      declaredIn === this.typings
        ? target.file
        : declaredIn.isDeclarationFile
          ? sources.script(declaredIn.fileName)
          : declaredIn;
    if (!script || !sources.isOwn(script) || ts.findAncestor(declaration.parent, ts.isFunctionLike)) return undefined;
    const names = [bindingName(declaration) ?? 'default'];
    if (script !== declaredIn && !wordsIn(script).has(names.join())) return undefined;
    for (let node = declaration.parent; script === declaredIn && node; node = node.parent) {
      if (ts.isModuleDeclaration(node)) names.unshift(node.name.text);
    }
    return { module: sources.relative(script), name: names.join('.') };
  }
}

import type { Node } from '@babel/types';
import type { SourceEditor } from './source-editor.js';

export interface Place {
  /** Code that runs while its module loads has no probes, since no input could reach them. */
  readonly probed: boolean;
  readonly inFunction: boolean;
  /** In a `catch` clause of code that runs while its module loads, where a `throw` only rewords another's error. */
  readonly handling?: boolean;
  readonly namespace: string;
  readonly guard: boolean;
  readonly parameters: ReadonlySet<string>;
}

/** Goes through one file's syntax tree, and edits its source on the way. */
export interface Walker {
  readonly editor: SourceEditor;
  visit(node: Node, place: Place): void;
}

/** Puts stand-ins in the place of the methods of clients that modules keep, for one input. */
import type { CollaboratorRecipe, Input, Recipe } from '@confidence-scorer/input-generation';
import { follow } from '../load/references.js';
import { afterInput, scene } from '../observe/scene.js';
import { isObject, type Members } from '../realm/kinds.js';
import { replace } from '../realm/patching.js';
import { buildAll } from './recipes.js';

function collaboratorIn(recipe: Recipe): CollaboratorRecipe | undefined {
  if (!isObject(recipe) || !('$' in recipe)) return undefined;
  if (recipe.$ === 'only') return recipe.side === scene.side ? collaboratorIn(recipe.value) : undefined;
  return recipe.$ === 'collaborator' ? recipe : undefined;
}

function overlay(real: object, { members }: CollaboratorRecipe): void {
  for (const [name, recipe] of members) {
    const [part, inner] = [(real as Members)[name], collaboratorIn(recipe)];
    if (inner && isObject(part)) {
      overlay(part, inner);
      continue;
    }
    const before = Object.getOwnPropertyDescriptor(real, name);
    replace(real, { [name]: buildAll([recipe])[0] });
    afterInput(() => (before ? Reflect.defineProperty(real, name, before) : Reflect.deleteProperty(real, name)));
  }
}

/** JavaScript has no keyword arguments, so an input keeps these there. */
export function standInForClients({ kwargs = [] }: Input): void {
  for (const recipe of kwargs.flatMap(([, value]) => collaboratorIn(value) ?? [])) {
    try {
      const real = recipe.class && follow(recipe.class).value;
      if (isObject(real)) overlay(real, recipe);
    } catch {
      // This version keeps it elsewhere, so its own client is refused the network.
    }
  }
}

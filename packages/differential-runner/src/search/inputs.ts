import { contains, type Input, partsOfInput, type TaggedRecipe } from '@confidence-scorer/input-generation';

/** Whether some recipe of the input, at any depth, passes the test. */
export function inputHolds(input: Input, test: (part: TaggedRecipe) => boolean): boolean {
  return partsOfInput(input).some((recipe) =>
    contains(recipe, (part) => typeof part === 'object' && part !== null && '$' in part && test(part)),
  );
}

export function hasStandIn(input: Input): boolean {
  return inputHolds(input, ({ $ }) => $ === 'callback' || $ === 'collaborator');
}

/** A real collaborator is one object across calls, and a stand-in is not, so caching its answers must accuse nobody. */
export function isPlain(input: Input): boolean {
  return !input.receiver && !input.reply && !hasStandIn(input);
}

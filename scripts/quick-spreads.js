// In Node 20, `{ ...old, added }` makes a hidden class for every object, which takes ten times as long as the copy and
// more memory than the object. A literal that does not begin with the copy is spared that, so each gets an empty start.
import { parseAst } from 'rolldown/parseAst';

export const quickSpreads = {
  name: 'quick-spreads',
  // Any earlier, the bundler would take it out again.
  generateBundle(_, bundle) {
    for (const chunk of Object.values(bundle)) {
      const cuts = [0, ...spreadsIn(parseAst(chunk.code))].sort((a, b) => a - b);
      chunk.code = cuts.map((cut, at) => chunk.code.slice(cut, cuts[at + 1])).join('...null, ');
    }
  },
};

function* spreadsIn(node) {
  const [first, second] = node.type === 'ObjectExpression' ? node.properties : [];
  if (second && first.type === 'SpreadElement') yield first.start;
  for (const child of Object.values(node)) if (child && typeof child === 'object') yield* spreadsIn(child);
}

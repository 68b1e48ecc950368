// Has Stryker list the mutants of the core, and finds where each of them sits.

/**
 * @typedef {import('./catalogue.js').Catalogue} Catalogue
 * @typedef {any} Node Of Babel's syntax tree.
 */

/** These packages are installed only for scripts/mutants, so the type checker is kept from looking for them. */
const load = (/** @type {string} */ name) => import(name);

/** The driver switches the pools off, and these methods only declare fields or name a class for the pools. */
const LEFT_OUT = /^BaseObject\.|\.(constructor|toString)$/;
const PURE_CALL = /^(Math\.(?!random)\w+|.*\.(indexOf|_get(Number|String|Boolean)))$/;

/** A minified name, as a pattern. */
const literal = (/** @type {string} */ name) => name.replaceAll('$', '\\$');

/**
 * @param {Node} node
 * @returns {Generator<Node>} It and all below it, outer ones first.
 */
function* nodesOf(node) {
  yield node;
  for (const child of Object.values(node).flat()) if (child?.type) yield* nodesOf(child);
}

/** @param {string} source */
async function strykerMutants(source) {
  const { Instrumenter } = await load('@stryker-mutator/instrumenter');
  const silent = { debug() {}, info() {}, warn() {}, isDebugEnabled: () => false };
  const { mutants } = await new Instrumenter(silent).instrument(
    [{ name: 'core.js', content: `function core() {\n${source}\n}`, mutate: true }],
    { plugins: null, excludedMutations: [], ignorers: [] },
  );
  const lineStarts = [0, 0, ...[...source.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const offset = (/** @type {{line: number, column: number}} */ { line, column }) =>
    lineStarts[line] + column;
  return /** @type {any[]} */ (mutants).map(({ location, replacement, mutatorName }) => ({
    start: offset(location.start),
    end: offset(location.end),
    line: location.start.line,
    replacement,
    kind: mutatorName,
  }));
}

/**
 * @param {string} source
 * @param {Node} program
 * @returns {(import('./catalogue.js').Method & {node: Node})[]}
 */
function methodsOf(source, program) {
  return program.body.flatMap((/** @type {Node} */ statement) => {
    const { id, init: type = statement } = statement.declarations?.[0] ?? statement;
    if (!type?.type.startsWith('Class')) return [];
    const alias = source.match(new RegExp(`^let (\\S+) = ${literal(id.name)};`, 'm'))?.[1] ?? id.name;
    const owner =
      source.match(new RegExp(`^  (\\w+): ${literal(alias)},?$`, 'm'))?.[1] ??
      source.slice(type.start, type.end).match(/class dragonBones\.(\w+)/)?.[1] ??
      id.name;
    return type.body.body.map((/** @type {Node} */ node) => ({
      name: `${owner}.${node.kind === 'set' ? 'set ' : ''}${node.key.name}`,
      start: node.start,
      end: node.end,
      parameters: source.indexOf('(', node.key.end),
      body: node.body.start + 1,
      parent: type.superClass?.name ?? 'Object',
      isStatic: node.static,
      node,
    }));
  });
}

/**
 * Code that tells, beside the original, whether the mutant would have done anything else there. Where that
 * cannot be known without side effects, it says yes.
 * @param {string} source
 * @param {Node} node
 * @param {{kind: string, replacement: string}} mutant
 */
function infectionTest(source, node, { kind, replacement }) {
  const textOf = (/** @type {Node} */ { start, end }) => source.slice(start, end);
  const isPure = [...nodesOf(node)].every(({ type, callee, operator }) =>
    type === 'CallExpression'
      ? PURE_CALL.test(textOf(callee))
      : !/Assignment|Update|New|Function/.test(type) && operator !== 'delete',
  );
  if (!isPure) return 'true';
  // Swapping && and || may evaluate a right side that the left one guards.
  if (kind === 'LogicalOperator') return `(${textOf(node)}) !== ${node.operator === '&&'}`;
  return `!Object.is((${textOf(node)}), (${replacement}))`;
}

/**
 * @param {string} source
 * @returns {Promise<Catalogue>}
 */
export async function generate(source) {
  const { parse } = await load('@babel/parser');
  const { program } = parse(source, { allowReturnOutsideFunction: true });
  const all = await strykerMutants(source);
  /** @type {Catalogue} */
  const catalogue = { source, methods: [], mutants: [], loops: [] };
  for (const { node: root, ...method } of methodsOf(source, program)) {
    const nodes = [...nodesOf(root)];
    catalogue.loops.push(
      ...nodes.filter(({ type }) => /^(For|While)/.test(type)).map(({ body }) => body.start),
    );
    if (LEFT_OUT.test(method.name)) continue;
    const index = catalogue.methods.push(method) - 1;
    for (const mutant of all.filter(({ start, end }) => start >= root.start && end <= root.end)) {
      const { start, end, line, kind, replacement } = mutant;
      const node = nodes.find((each) => each.start === start && each.end === end);
      const isExpression = /Expression|Literal|Identifier/.test(node.type);
      catalogue.mutants.push({
        ...{ id: catalogue.mutants.length, method: index, line, kind, start, end },
        text: isExpression ? `(${replacement})` : replacement,
        probe: isExpression
          ? { test: infectionTest(source, node, mutant) }
          : {
              at: node.consequent?.[0].start ?? (node.type === 'BlockStatement' ? node : node.body).start + 1,
            },
      });
    }
  }
  return catalogue;
}

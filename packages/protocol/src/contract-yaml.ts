import { type Document, isAlias, isMap, isNode, isPair, isScalar, isSeq, type Node, visit } from 'yaml';
import type { Problem } from './validate.ts';

const maxDepth = 32;
const maxAliases = 100;

/** A problem, and where in the text it is. */
export type Fault = Problem & { offset: number };

const startOf = (node: unknown): number | undefined => (isNode(node) ? node.range?.[0] : undefined);

/** Where the last key of `path` is written, or the nearest one before it that is. */
export function offsetOf(document: Document, path: readonly string[]): number {
  let node: unknown = document.contents;
  let offset = startOf(node) ?? 0;
  for (const key of path) {
    if (isAlias(node)) node = node.resolve(document);
    const pair = isMap(node) ? node.items.find((item) => String(item.key) === key) : undefined;
    node = isSeq(node) ? node.items[Number(key)] : pair?.value;
    offset = startOf(pair?.key ?? node) ?? offset;
  }
  return offset;
}

/** The first thing that is valid YAML, or nearly, but cannot be what a contract's author meant. */
export function findFault(document: Document): Fault | undefined {
  let aliases = 0;
  const judge = (node: Node, parents: readonly unknown[]): [string, Node?] | undefined => {
    if (parents.length > 2 * maxDepth) return [`is nested too deeply: the limit is ${maxDepth} levels`];
    if (isAlias(node)) {
      if (++aliases > maxAliases) return [`is one alias too many: the limit is ${maxAliases}`];
      const target = node.resolve(document);
      if (!target) return ['starts with *, which YAML reads as an alias. Put it in quotes.'];
      if (parents.includes(target)) return ['is an alias of something that contains it'];
    }
    // Left alone, these would become part of a pattern, and a rule would silently never match.
    if (isScalar(node) && node.type === 'PLAIN' && /^[“”„‘’].*[“”‘’]$/s.test(node.source ?? '')) {
      return ['is in curly quotes. Use straight ones.'];
    }
    if (!isMap(node)) return undefined;
    const byName = Map.groupBy(node.items, (pair) => String(pair.key));
    const repeat = byName.values().find((pairs) => pairs.length > 1)?.[1];
    return repeat && ['is given twice. Keep one.', repeat.key as Node];
  };

  let fault: Fault | undefined;
  visit(document, {
    Node(_, node, parents) {
      const [message, key] = judge(node, parents) ?? [];
      if (!message) return undefined;
      const path = parents.flatMap((parent) => (isPair(parent) ? [String(parent.key)] : []));
      fault = { path: key ? [...path, String(key)] : path, message, offset: startOf(key ?? node) ?? 0 };
      return visit.BREAK;
    },
  });
  return fault;
}

/** Keys whose values are text even when they look like numbers: `1.10` and `007` must stay so. */
const textPaths = [
  ['env', '*'],
  ['label'],
  ['mcpServers', '*', 'env', '*'],
  ['mcpServers', '*', 'args', '*'],
];

type Tree = Record<string, unknown>;

function copyAt([step, ...rest]: string[], from: Tree, to: unknown): unknown {
  if (step === undefined) return from;
  if (typeof to !== 'object' || to === null) return to;
  const entries = Object.entries(to).map(([key, value]) =>
    step === '*' || step === key ? [key, copyAt(rest, from[key] as Tree, value)] : [key, value],
  );
  return Array.isArray(to) ? entries.map(([, value]) => value) : Object.fromEntries(entries);
}

/** The document as plain data. Throws if its aliases would multiply it many times over. */
export function toData(document: Document): unknown {
  const asTyped = document.clone();
  visit(asTyped, {
    Scalar(_, node) {
      if (['number', 'boolean'].includes(typeof node.value)) node.value = node.source;
    },
  });
  const [data, typed] = [document, asTyped].map((each) => each.toJS({ maxAliasCount: 10 * maxAliases }));
  return textPaths.reduce((result, path) => copyAt(path, typed, result), data);
}

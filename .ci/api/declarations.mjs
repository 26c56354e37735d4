// What an entry point exports, read from the built .d.ts files, with the private types that it reaches.
import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { parseSync } from 'oxc-parser';

const modules = new Map();

/** `locals` and `exports` map a name to its statements, or to `{ from, name }` in another module. */
function load(file) {
  if (modules.has(file)) return modules.get(file);
  const source = readFileSync(file, 'utf8');
  const { program, comments, errors } = parseSync(file, source);
  if (errors.length > 0) throw new Error(`${file}: ${errors[0].message}`);
  const module = { file, source, comments, locals: new Map(), exports: new Map() };
  modules.set(file, module);

  for (const statement of program.body) {
    const from = statement.source?.value;
    if (statement.type === 'ExportAllDeclaration')
      throw new Error(`${file}: name each export; no \`export *\`.`);
    for (const { local, imported, exported, exportKind } of statement.specifiers ?? []) {
      const typeOnly = [exportKind, statement.exportKind].includes('type');
      if (exported) module.exports.set(exported.name, { from, name: local.name, typeOnly });
      else module.locals.set(local.name, { from, name: imported?.name ?? 'default' });
    }
    const node = statement.declaration ?? statement;
    const name = (node.declarations?.[0] ?? node).id?.name;
    if (name) module.locals.set(name, [...(module.locals.get(name) ?? []), node]);
    if (statement.type === 'ExportDefaultDeclaration')
      module.exports.set('default', { name: name ?? node.name });
    else if (name && statement.declaration) module.exports.set(name, { name });
  }
  return module;
}

/** Follows a name to its statements, or to the other package that has them. */
function follow(module, { from, name }) {
  if (from && !from.startsWith('.')) return { from, name };
  if (from) {
    const other = load(resolve(dirname(module.file), from.replace(/\.(m?)[jt]s$/, '.d.$1ts')));
    return follow(other, other.exports.get(name));
  }
  const found = module.locals.get(name);
  return Array.isArray(found) ? { module, name, nodes: found } : found && follow(module, found);
}

function* referencesIn(node) {
  if (typeof node !== 'object' || node === null) return;
  if (node.type === 'TSImportType' && node.qualifier?.name) {
    yield { from: node.source.value, name: node.qualifier.name };
  }
  for (const name of [
    node.typeName,
    node.exprName,
    node.expression,
    node.superClass,
    node.computed && node.key,
  ]) {
    if (name) yield { name: name.left?.name ?? name.name };
  }
  for (const child of Object.values(node)) yield* referencesIn(child);
}

/** Without comments, so that rewording one changes no report. */
function print({ source, comments }, { start, end }) {
  let text = source.slice(start, end);
  for (const comment of comments.toReversed()) {
    if (comment.start < start || comment.end > end) continue;
    text = text.slice(0, comment.start - start) + text.slice(comment.end - start);
  }
  return text
    .replace(/^declare /, '')
    .replace(/import\(["'](typebox|\.[^"']*)["']\)\./g, '')
    .replace(/\n\s*(?=\n)/g, '');
}

export function describeEntry(file) {
  const entry = load(file);
  const reached = new Map();
  const lines = [];
  for (const [name, link] of [...entry.exports].sort(([a], [b]) => a.localeCompare(b, 'en'))) {
    const target = follow(entry, link);
    if (target.nodes) reached.set(target.nodes, target);
    const alias = name === target.name ? name : `${target.name} as ${name}`;
    lines.push(
      `export ${link.typeOnly ? 'type ' : ''}{ ${alias} }${target.from ? ` from '${target.from}'` : ''};`,
    );
  }
  for (const { module, nodes } of reached.values()) {
    for (const reference of referencesIn(nodes)) {
      const target = follow(module, reference);
      if (target?.nodes) reached.set(target.nodes, target);
    }
  }
  const declarations = [...reached.values()]
    .sort((a, b) => a.name.localeCompare(b.name, 'en'))
    .map(({ module, nodes }) => nodes.map((node) => print(module, node)).join('\n'));
  return [lines.join('\n'), ...declarations].join('\n\n');
}

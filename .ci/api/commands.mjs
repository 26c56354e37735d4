// Every command, argument and flag, from the program that the built CLI declares.
import { createRequire } from 'node:module';
import { mock } from 'node:test';

function describeValue({ argChoices, defaultValue, mandatory }) {
  return [
    argChoices && ` {${argChoices.join(', ')}}`,
    defaultValue !== undefined && ` = ${JSON.stringify(defaultValue)}`,
    mandatory && ' (required)',
  ]
    .filter(Boolean)
    .join('');
}

function describe(command, parent = '') {
  const name = parent + command.name();
  const operands = command.registeredArguments.map((argument) => {
    const text = argument.name() + (argument.variadic ? '...' : '');
    return (argument.required ? ` <${text}>` : ` [${text}]`) + describeValue(argument);
  });
  const flags = command.options.map((option) => `  ${option.flags}${describeValue(option)}`).sort();
  const children = command.commands.flatMap((child) => describe(child, `${name} `)).sort();
  return [[name + operands.join(''), ...flags].join('\n'), ...children];
}

export async function describeCommands() {
  const main = new URL('../../packages/cli/dist/main.js', import.meta.url);
  const { Command } = createRequire(main)('commander');
  const parse = mock.method(Command.prototype, 'parseAsync', () => {});
  await (await import(main)).main([]);
  return describe(parse.mock.calls[0].this).join('\n\n');
}

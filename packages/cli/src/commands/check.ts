import { PolicyDocument, PolicyFileError, readPolicyTextSync } from '@muruna/control/policy-file';
import { guardPath } from '@muruna/control/settings';
import type { Command } from 'commander';
import { EXIT, Failure } from '../failure.ts';
import { print, showValue } from '../format.ts';

function read(file: string): PolicyDocument {
  try {
    return new PolicyDocument(file, readPolicyTextSync(file));
  } catch (error) {
    if (!(error instanceof PolicyFileError)) throw error;
    throw new Failure(EXIT.refused, error.message, { valid: false, problems: error.problems });
  }
}

export function addCheck(program: Command): void {
  program
    .command('check')
    .description('validate a policy file, and show how it is read')
    .argument('<file>', 'a YAML or JSON policy file')
    .action((file, _options, command) => {
      const settings = read(file).guards.map((guard) => [guardPath(guard), guard.layer] as const);
      print(command, { valid: true, settings: Object.fromEntries(settings) }, () => [
        `${file} is valid.`,
        ...settings.map(([path, layer]) => `  ${path}: ${showValue(layer)}`),
      ]);
    });
}

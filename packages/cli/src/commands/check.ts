import { PolicyDocument, PolicyFileError, readPolicyTextSync } from '@muruna/control/policy-file';
import { guardPath, suggestion } from '@muruna/control/settings';
import { fleetOf } from '@muruna/control/verdict';
import type { ServiceStatus } from '@muruna/core';
import type { Command } from 'commander';
import { EXIT, Failure } from '../failure.ts';
import { print, showValue } from '../format.ts';
import { ask } from '../service.ts';

/** Throws for the first name in the file that no running instance has. */
function checkNames(document: PolicyDocument, status: ServiceStatus): void {
  const known = Object.values(fleetOf(status).lists).flatMap((guards) => guards.map(({ path }) => path));
  const unknown = document.guards.find((guard) => !known.includes(guardPath(guard)));
  if (unknown === undefined) return;
  const path = guardPath(unknown);
  throw document.errorAt(unknown, `No instance of ${status.service} has ${path}. ${suggestion(path, known)}`);
}

async function read(file: string, service: Command | undefined): Promise<PolicyDocument> {
  try {
    const document = new PolicyDocument(file, readPolicyTextSync(file));
    if (service) checkNames(document, await ask(service, 'status'));
    return document;
  } catch (error) {
    if (!(error instanceof PolicyFileError)) throw error;
    throw new Failure(EXIT.refused, error.message, { valid: false, problems: error.problems });
  }
}

export function addCheck(program: Command): void {
  program
    .command('check')
    .description('validate a policy file; with --url, also check its names')
    .argument('<file>', 'a YAML or JSON policy file')
    .action(async (file, _options, command) => {
      // MURUNA_URL is not enough: it may point at a service that the file is not for.
      const hasService = command.optsWithGlobals().url !== undefined;
      const settings = (await read(file, hasService ? command : undefined)).guards.map(
        (guard) => [guardPath(guard), guard.layer] as const,
      );
      print(command, { valid: true, settings: Object.fromEntries(settings) }, () => [
        `${file} is valid.`,
        ...settings.map(([path, layer]) => `  ${path}: ${showValue(layer)}`),
        ...(hasService ? [] : ['To check that the service has these names, add --url.']),
      ]);
    });
}

import { drainPath, fleetOf, routeOffPath } from '@muruna/control/verdict';
import type { ActiveOverride, Command, ServiceStatus } from '@muruna/core';
import { settingsOf } from '../settings.ts';

/** The settings whose overrides a command ends. A guard's `name` is its path in every command that the page sends. */
function pathsOf(command: Exclude<Command, { command: 'undo' }>, status: ServiceStatus): string[] {
  if (command.command === 'set') return Object.keys(command.settings);
  const within = (...settings: string[]): string[] => settings.map((setting) => `${command.name}.${setting}`);
  switch (command.command) {
    case 'breaker':
      if (command.replica !== undefined) return within(`replicaModes.${command.replica}`);
      return within(command.endpoint === undefined ? 'breakerMode' : `endpointModes.${command.endpoint}`);
    case 'route':
      return [routeOffPath(command.name)];
    case 'drain':
      return status.instances.filter(({ id }) => id === command.name).map(drainPath);
    case 'limit': {
      if (command.client !== undefined) return within(`perClient.${command.client}`);
      // Where a function gives the limit, the number is a ceiling, and a scale stays.
      const path = `${command.name}.limit`;
      const override = status.overrides.find((each) => each.path === path);
      const configured = override ? override.undoTo : settingsOf(fleetOf(status)).get(path);
      return within('limit', typeof configured === 'number' ? 'scale' : 'ceiling');
    }
    default:
      return within({ scale: 'scale', retries: 'retry', feature: 'enabled', fault: 'fault' }[command.command]);
  }
}

/** The active overrides that this command would replace or undo. */
export function replacedBy(command: Command, status: ServiceStatus): ActiveOverride[] {
  if (command.command === 'undo')
    return status.overrides.filter(({ id, path }) => command.all || command.id === id || command.id === path);
  const paths = pathsOf(command, status);
  return status.overrides.filter(({ path }) => paths.includes(path));
}

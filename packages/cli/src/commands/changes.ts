import { DRAIN_WARNING, readable, routeIn, showShare } from '@muruna/control/verdict';
import type { Change, ChangeResult, Command as Order } from '@muruna/core';
import { Argument, type Command } from 'commander';
import { collectAssignment, parseDuration, parseLimit, parseNumber, parseShare } from '../arguments.ts';
import { EXIT, Failure } from '../failure.ts';
import { print, showDuration, showTime, showValue } from '../format.ts';
import { ask, currentUser, urlOptionOf } from '../service.ts';

const DEPENDENCY = 'a client or policy';
const WHOLE_BREAKER = '  This stops all of its calls, even those that work. To stop only one endpoint, use --endpoint.';

function choice(name: string, ...values: string[]): Argument {
  return new Argument(`<${name}>`, values.join(', ')).choices(values);
}

function changeCommand(program: Command, name: string, description: string, lasts: string = '1h'): Command {
  return program
    .command(name)
    .description(description)
    .option('--for <time>', `how long it lasts, such as 15m (default: ${lasts})`, parseDuration)
    .option('--reason <text>', 'why, for the audit trail');
}

function describe({ id, path, from, to, expiresAt, replaces, undoTo }: Change, urlOption: string): string[] {
  const change = `${path}: ${showValue(readable(path, from))} -> ${showValue(readable(path, to))}`;
  const whose =
    replaces && `set by ${replaces.who} at ${showTime(replaces.at)}${replaces.reason && ` (${replaces.reason})`}`;
  if (expiresAt === null) return [change, `  Override ${id} is undone.${whose ? ` It was ${whose}.` : ''}`];
  return [
    change,
    ...(replaces ? [`  Replaces override ${replaces.id}, ${whose}.`] : []),
    ...(/^(?:clients|policies)\..*\.retry$/.test(path) && to === false ? ['  Hedges stop too.'] : []),
    ...(path.endsWith('.breakerMode') && to === 'open' ? [WHOLE_BREAKER] : []),
    ...(path.endsWith('.ceiling') ? ['  A client whose limit is already lower keeps it.'] : []),
    ...(routeIn(path) ? [`  ${showShare(Number(to), 1)} of its requests get 503, before the handler.`] : []),
    ...(path.endsWith('.drained')
      ? [`  Its readiness check fails, as long as another instance is serving. ${DRAIN_WARNING}`]
      : []),
    `  Expires in ${showDuration(expiresAt - Date.now())}, at ${showTime(expiresAt)}.`,
    `  Undo: muruna undo ${id}${urlOption}`,
    `  After undo or expiry: ${showValue(readable(path, undoTo))}`,
  ];
}

async function send(command: Command, order: Order): Promise<void> {
  const { for: forMs, reason } = command.optsWithGlobals();
  const result = await ask<ChangeResult>(command, 'changes', { ...order, forMs, reason, who: currentUser() });
  const urlOption = urlOptionOf(command);
  const { service, changes, reach } = result;
  if (changes.length > 0 && changes.every(({ lostTo }) => lostTo))
    throw new Failure(EXIT.refused, `${service}: ${reach.summary}`, result);
  print(command, result, () => [
    ...(changes.length === 0
      ? ['Nothing to change on this instance. If another instance had overridden it, that is undone.']
      : []),
    ...changes.flatMap((change) => (change.lostTo ? [] : describe(change, urlOption))),
    `${service}: ${reach.summary}`,
  ]);
}

export function addChanges(program: Command): void {
  changeCommand(program, 'breaker', 'force a breaker open or closed, or return it to automatic')
    .addArgument(choice('mode', 'open', 'close', 'auto'))
    .argument('<name>', DEPENDENCY)
    .option('--endpoint <name>', 'only this endpoint, as status names it, such as "GET /track/:id"')
    .option('--replica <url>', 'only this replica, or this origin of an anyOrigin client')
    .action((mode, name, { endpoint, replica }, command) =>
      send(command, { command: 'breaker', name, mode, endpoint, replica }),
    );

  changeCommand(program, 'limit', 'change a limit, for all callers or for one')
    .argument('<name>', 'a rate limit or concurrency limit')
    .argument('<limit>', 'requests allowed, where 0 refuses all; or a share of the limit, such as 50%', parseLimit)
    .option('--client <client>', 'only this caller: an address, a subnet, a rate-limit key, or an ID from top')
    .action((name, amount, { client }, command) => {
      if ('limit' in amount) return send(command, { command: 'limit', name, ...amount, client });
      if (client !== undefined)
        throw new Failure(EXIT.usage, 'With --client, give a number, not a percentage. muruna top shows its limit.');
      return send(command, { command: 'scale', name, ...amount });
    });

  changeCommand(program, 'retries', 'stop or resume retries and hedges')
    .addArgument(choice('state', 'off', 'on'))
    .argument('<name>', DEPENDENCY)
    .action((state, name, _options, command) => send(command, { command: 'retries', name, enabled: state === 'on' }));

  changeCommand(program, 'feature', 'switch a feature or background job off or on')
    .addArgument(choice('state', 'off', 'on'))
    .argument('<name>', 'a feature')
    .action((state, name, _options, command) => send(command, { command: 'feature', name, enabled: state === 'on' }));

  changeCommand(program, 'route', 'make a route respond with 503, or switch it back on')
    .addArgument(choice('state', 'off', 'on'))
    .argument('<name>', 'as muruna routes names it, such as "GET /api/search"')
    .option('--share <share>', 'how many requests to reject, such as 50% (default: all)', parseShare)
    .action((state, name, { share }, command) => {
      if (share !== undefined && state === 'on') throw new Failure(EXIT.usage, '--share works only with route off.');
      return send(command, { command: 'route', name, enabled: state === 'on', share });
    });

  changeCommand(program, 'drain', 'move traffic away from an instance')
    .argument('<instance>', "its ID from status, or its host's name")
    .action((name, _options, command) => send(command, { command: 'drain', name }));

  changeCommand(program, 'set', 'change one or more settings together')
    .argument('<path=value...>', 'such as clients.shipping.retry.attempts=2', collectAssignment)
    .action((settings, _options, command) => send(command, { command: 'set', settings }));

  changeCommand(program, 'fault', 'inject a fault, if the code allows it', '5m')
    .addArgument(choice('kind', 'latency', 'error', 'reset', 'off'))
    .argument('<name>', DEPENDENCY)
    .option('--share <share>', 'how many attempts get it, such as 20% (default: all)', parseShare)
    .option('--latency <time>', 'the delay of a latency fault (default: 1s)', parseDuration)
    .option('--status <status>', 'the status of an error fault (default: 503)', parseNumber)
    .action((kind, name, { share, latency, status }, command) => {
      if (latency !== undefined && kind !== 'latency')
        throw new Failure(EXIT.usage, '--latency works only with fault latency.');
      if (status !== undefined && kind !== 'error')
        throw new Failure(EXIT.usage, '--status works only with fault error.');
      const fault = kind !== 'off' && { kind, ratio: share, latencyMs: latency, status };
      return send(command, { command: 'fault', name, fault });
    });

  program
    .command('undo')
    .description('undo an override: the latest, one by its ID, or all')
    .argument('[id]', "an override's ID or path, or a drained instance's name")
    .option('--all', 'undo every override')
    .option('--reason <text>', 'why, for the audit trail')
    .action((id, { all }, command) => {
      if (id !== undefined && all) throw new Failure(EXIT.usage, 'Give an ID or --all, not both.');
      return send(command, { command: 'undo', id, all });
    });
}

import { type Dependency, worstBreaker } from '../fleet.ts';
import { showMs } from '../format.ts';
import { type ChangeAction, change, type MenuAction, set } from './action.ts';
import { endFault, injectFault } from './faults.ts';

export function forceOpen({ name, path }: Dependency): ChangeAction {
  return change({
    label: 'Force open',
    title: `Force the breaker for ${name} open`,
    effect: 'No calls will be sent, not even probes. Calls with a fallback get it at once, and the others fail.',
    isHarsh: true,
    command: () => ({ command: 'breaker', name: path, mode: 'open' }),
  });
}

function forceClosed({ name, path }: Dependency): ChangeAction {
  return change({
    label: 'Force closed',
    title: `Force the breaker for ${name} closed`,
    effect: 'Every call will be sent, however many fail.',
    command: () => ({ command: 'breaker', name: path, mode: 'close' }),
  });
}

export function releaseBreaker({ name, path }: Dependency): ChangeAction {
  return change({
    label: 'Back to auto',
    title: `Give the breaker for ${name} back to its rule`,
    effect: 'It will open and close by itself again.',
    lifetime: 'none',
    command: () => ({ command: 'breaker', name: path, mode: 'auto' }),
  });
}

export function switchBreaker(dependency: Dependency): ChangeAction {
  return worstBreaker(dependency).worst.breaker.isForced ? releaseBreaker(dependency) : forceOpen(dependency);
}

export function switchRetries({ name, path, first }: Dependency): ChangeAction {
  const enabled = first.settings.retry === false;
  return change({
    label: enabled ? 'Resume retries' : 'Stop retries',
    title: `${enabled ? 'Resume' : 'Stop'} retries to ${name}`,
    effect: enabled
      ? 'Failed calls that are safe to repeat will be tried again.'
      : 'Each call gets one attempt. That takes load off the dependency, and passing failures reach callers.',
    lifetime: enabled ? 'none' : 'override',
    command: () => ({ command: 'retries', name: path, enabled }),
  });
}

export function changeTimeout({ name, path, first }: Dependency): ChangeAction {
  return change({
    label: 'Change timeout',
    title: `Change the timeout for ${name}`,
    effect: `An attempt is cancelled after this long. It is ${showMs(first.settings.timeoutMs)} now.`,
    fields: [{ name: 'ms', label: 'Timeout, in milliseconds', value: first.settings.timeoutMs, range: { min: 1 } }],
    command: (answers) => set(`${path}.timeoutMs`, Number(answers('ms'))),
  });
}

export function changePace({ name, path, first }: Dependency): ChangeAction {
  const pace = first.settings.pace || undefined;
  return change({
    label: 'Set pace',
    title: `Set the pace of calls to ${name}`,
    effect: 'Calls over this rate wait for their turn, and are rejected if it would come too late.',
    fields: [
      { name: 'limit', label: 'Attempts allowed', value: pace?.limit, range: { min: 1 } },
      { name: 'ms', label: 'In any span of, in milliseconds', value: pace?.windowMs ?? 1000, range: { min: 1 } },
    ],
    command: (answers) => set(`${path}.pace`, { limit: Number(answers('limit')), windowMs: Number(answers('ms')) }),
  });
}

function stopPacing({ name, path }: Dependency): ChangeAction {
  return change({
    label: 'Stop pacing',
    title: `Stop pacing calls to ${name}`,
    effect: 'Calls are sent as they come, which may break its quota.',
    command: () => set(`${path}.pace`, false),
  });
}

function switchHedging({ name, path, first }: Dependency): ChangeAction {
  const verb = first.settings.hedge ? 'Stop' : 'Start';
  return change({
    label: `${verb} hedging`,
    title: `${verb} hedging calls to ${name}`,
    effect: first.settings.hedge
      ? 'A slow call no longer gets a second attempt beside it.'
      : 'A slow call that is safe to repeat gets a second attempt, and the first answer wins.',
    command: () => set(`${path}.hedge`, !first.settings.hedge),
  });
}

/** Everything that can be done to a dependency as it stands. */
export function dependencyMenu(dependency: Dependency): MenuAction {
  const { breakerMode, pace, fault } = dependency.first.settings;
  const actions = [
    breakerMode !== 'auto' && releaseBreaker(dependency),
    breakerMode !== 'open' && forceOpen(dependency),
    breakerMode !== 'closed' && forceClosed(dependency),
    switchRetries(dependency),
    changeTimeout(dependency),
    changePace(dependency),
    pace && stopPacing(dependency),
    switchHedging(dependency),
    fault && endFault(dependency),
    dependency.instances[0]?.allowsFaults === true && injectFault(dependency),
  ];
  return {
    kind: 'menu',
    label: 'More',
    title: `Controls for ${dependency.name}`,
    actions: actions.filter((action) => action !== false),
  };
}

const ENDPOINT_MODES = {
  open: ['Force endpoint open', 'No calls to it will be sent, not even probes. Other endpoints are not affected.'],
  close: ['Force endpoint closed', 'Every call to it will be sent, however many fail.'],
  auto: ['Endpoint back to auto', 'Its breaker will open and close by itself again.'],
} as const;

export function forceEndpoint(
  { name, path }: Dependency,
  endpoint: string,
  mode: keyof typeof ENDPOINT_MODES,
): ChangeAction {
  const [label, effect] = ENDPOINT_MODES[mode];
  return change({
    label,
    title: `${label}: ${endpoint} of ${name}`,
    effect,
    isHarsh: mode === 'open',
    lifetime: mode === 'auto' ? 'none' : 'override',
    command: () => ({ command: 'breaker', name: path, mode, endpoint }),
  });
}

import { type Dependency, type Fleet, replicasOf, sentences, showMs, worstBreaker } from '@muruna/control/verdict';
import { type ChangeAction, change, type MenuAction, readMs, set } from './action.ts';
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
    title: `Return the breaker for ${name} to automatic`,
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
      : 'Each call gets one attempt. That takes load off the dependency, but callers see more failures.',
    lifetime: enabled ? 'none' : 'override',
    command: () => ({ command: 'retries', name: path, enabled }),
  });
}

export function changeTimeout({ name, path, first }: Dependency): ChangeAction {
  const { timeoutMs, deadlineMs } = first.settings;
  const hint = (): string =>
    sentences(
      'Such as 500ms or 2s.',
      !!deadlineMs &&
        `A whole call now ends after ${showMs(deadlineMs)}. Unless deadlineMs is set, that becomes five times the timeout.`,
    );
  return change({
    label: 'Change timeout',
    title: `Change the timeout for ${name}`,
    effect: `An attempt is cancelled after this long. It is ${showMs(timeoutMs)} now.`,
    fields: [{ name: 'ms', label: 'Timeout', value: `${timeoutMs}ms`, hint }],
    command: (answers) => set(`${path}.timeoutMs`, readMs(answers('ms'))),
  });
}

export function changePace(
  { name, path, first }: Dependency,
  advised?: { limit: number; windowMs: number },
): ChangeAction {
  const pace = first.settings.pace || advised;
  return change({
    label: 'Set pace',
    title: `Set the pace of calls to ${name}`,
    effect: 'Calls over this rate wait for their turn, and are rejected if it would come too late.',
    fields: [
      { name: 'limit', label: 'Attempts allowed', value: pace?.limit, range: { min: 1 } },
      { name: 'ms', label: 'In any span of', value: pace ? `${pace.windowMs}ms` : '1s' },
    ],
    command: (answers) => set(`${path}.pace`, { limit: Number(answers('limit')), windowMs: readMs(answers('ms')) }),
  });
}

function stopPacing({ name, path }: Dependency): ChangeAction {
  return change({
    label: 'Stop pacing',
    title: `Stop pacing calls to ${name}`,
    effect: 'Calls are sent as they come, which may exceed its quota.',
    command: () => set(`${path}.pace`, false),
  });
}

function switchHedging({ name, path, first }: Dependency): ChangeAction {
  const verb = first.settings.hedge ? 'Stop' : 'Start';
  return change({
    label: `${verb} hedging`,
    title: `${verb} hedging calls to ${name}`,
    effect: first.settings.hedge
      ? 'A slow call no longer gets a second attempt in parallel.'
      : 'A slow call that is safe to repeat gets a second attempt, and the first answer wins.',
    command: () => set(`${path}.hedge`, !first.settings.hedge),
  });
}

/** Everything that can be done to a dependency as it stands, and nothing that the service would refuse. */
export function dependencyMenu(dependency: Dependency, { status }: Fleet): MenuAction {
  const { breakerMode, retry, pace, fault } = dependency.first.settings;
  const areRetriesStopped = status.overrides.some(({ path, value }) => path === `${dependency.path}.retry` && !value);
  // A policy whose code does not retry may guard work that is unsafe to repeat.
  const maySwitchRetries = retry !== false || areRetriesStopped || dependency.first.kind === 'client';
  const actions = [
    breakerMode !== 'auto' && releaseBreaker(dependency),
    breakerMode !== 'open' && forceOpen(dependency),
    breakerMode !== 'closed' && forceClosed(dependency),
    ...endpointMenus(dependency),
    ...replicasOf(dependency.reports).map(({ replica, isForced }) =>
      forceReplica(dependency, replica, isForced ? 'auto' : 'open'),
    ),
    maySwitchRetries && switchRetries(dependency),
    changeTimeout(dependency),
    changePace(dependency),
    pace && stopPacing(dependency),
    !areRetriesStopped && switchHedging(dependency),
    fault && endFault(dependency),
    dependency.instances.every(({ allowsFaults }) => allowsFaults) && injectFault(dependency),
  ];
  return {
    kind: 'menu',
    label: 'More',
    title: `Controls for ${dependency.name}`,
    actions: actions.filter((action) => action !== false),
  };
}

export function forceReplica({ name, path }: Dependency, replica: string, mode: 'open' | 'auto'): ChangeAction {
  const isOut = mode === 'open';
  return change({
    label: isOut ? 'Take out' : 'Give back',
    title: isOut ? `Take ${replica} out of ${name}` : `Give ${replica} back to ${name}`,
    effect: isOut
      ? 'It gets no calls, not even probes. The other replicas take its share.'
      : 'It gets calls for as long as it works.',
    isHarsh: isOut,
    lifetime: isOut ? 'override' : 'none',
    command: () => ({ command: 'breaker', name: path, mode, replica }),
  });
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

/** A menu for each endpoint that is forced, or that has a breaker which is not closed. */
function endpointMenus(dependency: Dependency): MenuAction[] {
  const modes = new Map(Object.entries(dependency.first.settings.endpointModes).filter(([, mode]) => mode !== 'auto'));
  const listed = dependency.reports.flatMap(({ endpoints }) => endpoints.map(({ endpoint }) => endpoint));
  return [...new Set([...modes.keys(), ...listed])].sort().map((endpoint) => {
    const mode = modes.get(endpoint);
    const actions = [
      mode !== undefined && forceEndpoint(dependency, endpoint, 'auto'),
      mode !== 'open' && forceEndpoint(dependency, endpoint, 'open'),
      mode !== 'closed' && forceEndpoint(dependency, endpoint, 'close'),
    ];
    return {
      kind: 'menu',
      label: endpoint,
      title: `Endpoint ${endpoint} of ${dependency.name}`,
      effect:
        mode === undefined ? 'Some or all of its calls are refused. Force it open or closed.' : `It is forced ${mode}.`,
      actions: actions.filter((action) => action !== false),
    };
  });
}

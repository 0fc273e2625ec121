import type { RecentEvent, Runtime } from '@muruna/core';

const MAX_EVENTS = 30;
const MAX_TEXT = 300;

const OVERRIDE_VERBS = { set: 'set', undo: 'undid', expire: 'had set' };

/** Returns a list that always holds the latest notable events, in words. */
export function keepRecentEvents({ events, clock }: Runtime): readonly RecentEvent[] {
  const recent: RecentEvent[] = [];
  const note = (isWarning: boolean, words: string): void => {
    const text = words.slice(0, MAX_TEXT);
    // A repeat moves up, so that it cannot push everything else out.
    const earlier = recent.findIndex((event) => event.text === text);
    if (earlier >= 0) recent.splice(earlier, 1);
    if (recent.push({ at: clock.epochMs(), level: isWarning ? 'warning' : 'info', text }) > MAX_EVENTS) recent.shift();
  };

  events.on('breaker', ({ dependency, to, reason }) =>
    note(to === 'open', `Breaker for ${dependency.name} is ${to}: ${reason}`),
  );
  events.on('endpointBreaker', ({ dependency, scope, endpoint, to, reason }) => {
    if (scope === 'endpoint') note(to === 'open', `Breaker for ${endpoint} of ${dependency.name} is ${to}: ${reason}`);
  });
  events.on('replicaBreaker', ({ dependency, replica, from, to, reason }) => {
    if (from === 'closed' || to === 'closed')
      note(
        to !== 'closed',
        `Replica ${replica} of ${dependency.name} is ${to === 'closed' ? 'back' : 'out'}: ${reason}`,
      );
  });
  events.on('shedState', ({ name, from, to, reason }) => {
    if (from === 'limiting' || to === 'limiting') note(to === 'limiting', `Shed ${name} is ${to}: ${reason}`);
  });
  events.on('store', ({ isHealthy, reason }) =>
    note(!isHealthy, isHealthy ? 'Redis is available' : `Redis is unavailable: ${reason}`),
  );
  events.on('override', ({ action, path, value, who, reason }) => {
    const change = `${who} ${OVERRIDE_VERBS[action]} ${path} = ${JSON.stringify(value)}${reason && ` (${reason})`}`;
    note(false, action === 'expire' ? `Expired: ${change}` : change);
  });
  events.on('policyFile', ({ error }) =>
    note(error !== undefined, error ? `Policy file rejected: ${error}` : 'Policy file loaded'),
  );
  events.on('security', ({ address }) => note(true, `Control request from ${address} denied`));
  events.on('shutdown', ({ phase }) => note(false, `Shutdown: ${phase}`));
  events.on('warning', ({ message }) => note(true, message));
  return recent;
}

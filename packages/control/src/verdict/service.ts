import type { Fleet } from './fleet.ts';
import { counted, sentences, showNumber, showShare } from './format.ts';
import { NOTABLE_SHARE, onSome, type Problem } from './problem.ts';

const NOTABLE_ERROR_SHARE = 0.01;

function errors({ status }: Fleet): Problem[] {
  const points = status.instances.flatMap(({ traffic }) => traffic).filter(([at]) => at > status.now - 60_000);
  const requests = points.reduce((sum, [, count]) => sum + count, 0);
  const failed = points.reduce((sum, [, , count]) => sum + count, 0);
  if (failed === 0 || failed < requests * NOTABLE_ERROR_SHARE) return [];
  return [
    {
      key: 'errors',
      level: failed >= requests * NOTABLE_SHARE ? 'critical' : 'warning',
      title: `${showShare(failed, requests)} of requests are ending in a server error`,
      detail: `In the last minute ${showNumber(failed)} of ${counted(requests, 'request')} got a 5xx. The log has each one's cause.`,
      controls: [],
    },
  ];
}

function redisLost({ status, limits }: Fleet): Problem[] {
  if (status.redis !== 'down') return [];
  const strict = limits.filter(({ first }) => first.settings.onStoreFailure === 'refuse');
  const detail = sentences(
    'Only the instance that answered is shown, and a change reaches only it until Redis is back.',
    strict.length > 0 && `Set to refuse everyone meanwhile: ${strict.map(({ name }) => name).join(', ')}.`,
  );
  const controls = strict.length > 0 ? [{ kind: 'countLocally', limits: strict } as const] : [];
  return [
    { key: 'redis', level: strict.length > 0 ? 'critical' : 'warning', title: 'Redis is lost', detail, controls },
  ];
}

function policyFile({ status: { instances } }: Fleet): Problem[] {
  const causes = instances.flatMap((instance) => instance.policyFile?.error ?? []);
  if (causes.length === 0) return [];
  const title = `The policy file was rejected${onSome(causes.length, instances.length)}`;
  const detail = `The last good settings stay in force, but no instance can start until it is fixed. ${causes[0]}`;
  return [{ key: 'policy file', level: 'warning', title, detail, controls: [] }];
}

function draining({ status: { instances } }: Fleet): Problem[] {
  const ids = instances.filter(({ isDraining }) => isDraining).map(({ id }) => id);
  if (ids.length === 0) return [];
  const level = ids.length === instances.length ? 'warning' : 'notice';
  const title = `${counted(ids.length, 'instance is', 'instances are')} shutting down`;
  const detail = `Not ready, and finishing the requests in flight: ${ids.join(', ')}.`;
  return [{ key: 'draining', level, title, detail, controls: [] }];
}

export function serviceProblems(fleet: Fleet): Problem[] {
  return [redisLost, errors, policyFile, draining].flatMap((check) => check(fleet));
}

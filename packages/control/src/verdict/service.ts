import type { Fleet } from './fleet.ts';
import { counted, sentences, showFew } from './format.ts';
import { allLimits, isStrict } from './limits.ts';
import { onSome, type Problem } from './problem.ts';

function redisLost(fleet: Fleet): Problem[] {
  const { status } = fleet;
  if (status.redis !== 'down') return [];
  const strict = allLimits(fleet).filter(isStrict);
  const detail = sentences(
    'Only the instance that answered is shown, and a change reaches only it until Redis is back.',
    strict.length > 0 && `Until then, these limits reject every request: ${strict.map(({ name }) => name).join(', ')}.`,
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
  const detail = `Not ready, and finishing the requests in flight: ${showFew(ids)}.`;
  return [{ key: 'draining', level, title, detail, controls: [] }];
}

export function serviceProblems(fleet: Fleet): Problem[] {
  return [redisLost, policyFile, draining].flatMap((check) => check(fleet));
}

import { guardPath } from '@muruna/control/settings';
import { type Labels, type Prometheus, type Range, type Series, timeOf, type Values } from '../prometheus/client.ts';
import {
  ANY_INSTANCE,
  chooseServices,
  findServices,
  highest,
  SERVICE,
  SERVICE_LABELS,
  serviceMatchers,
  serviceName,
} from '../prometheus/services.ts';
import { readSettings } from '../prometheus/settings.ts';
import { readErrors } from './errors.ts';
import { type Happening, type Sentence, say, type TimelineEvent } from './markdown.ts';
import { breakerWording, overrideWording, stateWording, type Wording } from './wording.ts';

const UNSHOWN_ALERT_LABELS = ['alertname', 'alertstate', ...SERVICE_LABELS];

/** A series ends only at a step when `scraped` has a value, since a gap in the scrapes says nothing of it. */
function spansOf(values: Values, scraped: Values): { from: number; to?: number }[] {
  const spans: { from: number; to?: number }[] = [];
  for (const [step, value] of values.entries()) {
    const last = spans.at(-1);
    if (last === undefined || last.to !== undefined) {
      if (value !== undefined) spans.push({ from: step });
    } else if (value === undefined && scraped[step] !== undefined) last.to = step;
  }
  return spans;
}

function edges(kind: Happening['kind'], wording: Wording, values: Values, scraped: Values, range: Range): Happening[] {
  const at = (step: number, sentence?: Sentence): Happening[] =>
    sentence ? [{ atMs: timeOf(range, step), kind, sentence }] : [];
  return spansOf(values, scraped).flatMap(({ from, to }) => [
    ...at(from, from === 0 ? wording.already : wording.began),
    ...(to === undefined
      ? at(
          values.findLastIndex((value) => value !== undefined),
          wording.still,
        )
      : at(to, wording.ended)),
  ]);
}

/** With `services`, only the alerts of their jobs. An alert may lack a service's other labels. */
async function alerts(prometheus: Prometheus, range: Range, services?: readonly Series[]): Promise<TimelineEvent[]> {
  const [scraped] = await prometheus.history(`count(up or ${ANY_INSTANCE})`, range);
  const firing = await prometheus.history(`max without () ${highest('ALERTS{alertstate="firing"}', range)}`, range);
  return firing.flatMap(({ labels, values }) => {
    const isAbout = ({ labels: own }: Series): boolean =>
      labels.job === own.job && SERVICE_LABELS.every((label) => !labels[label] || labels[label] === own[label]);
    if (services && !services.some(isAbout)) return [];
    const details = Object.entries(labels).filter(([label]) => !UNSHOWN_ALERT_LABELS.includes(label));
    const alert = [labels.alertname, ...details.map((detail) => detail.join('='))].join(' ');
    const wording = {
      already: say`Alert ${alert} was already firing.`,
      began: say`Alert ${alert} fired.`,
      ended: say`Alert ${alert} stopped firing.`,
      still: say`Alert ${alert} was still firing.`,
    };
    const service = serviceName(labels);
    return edges('alert', wording, values, scraped?.values ?? [], range).map((edge) => ({ ...edge, service }));
  });
}

/** Exact times, since each process reports when it started. */
function starts(processes: readonly Series[], range: Range): Happening[] {
  return processes.flatMap(({ labels: { instance }, values }) => {
    const times = [...new Set(values.flatMap((seconds) => (seconds === undefined ? [] : Math.round(seconds) * 1000)))];
    return times.flatMap((atMs, index): Happening[] => {
      const sentence = index === 0 ? say`Instance ${instance} started.` : say`Instance ${instance} restarted.`;
      return atMs < range.startMs ? [] : [{ atMs, kind: 'restart', sentence }];
    });
  });
}

/** A shutdown is seen up to a step late, so one in the same step as a restart is put just before the restart. */
function shutdowns(
  draining: readonly Series[],
  processes: readonly Series[],
  scraped: Values,
  range: Range,
): Happening[] {
  return draining.flatMap(({ labels: { instance }, values }) => {
    const own = processes.filter(({ labels }) => labels.instance === instance);
    const restarts = starts(own, range).map(({ atMs }) => atMs);
    const wording = { began: say`Instance ${instance} began to shut down.` };
    return edges('restart', wording, values, scraped, range).map((edge) => ({
      ...edge,
      atMs: restarts.find((atMs) => atMs >= edge.atMs - range.stepMs && atMs <= edge.atMs) ?? edge.atMs,
    }));
  });
}

async function settingChanges(prometheus: Prometheus, service: Labels, range: Range): Promise<Happening[]> {
  const guards = await readSettings(prometheus, service, range);
  return guards.flatMap((guard) =>
    [...guard.settings].flatMap(([setting, values]) => {
      const known = [...values.entries()].filter(([, value]) => value !== undefined);
      return known.slice(1).flatMap(([step, value], index): Happening[] => {
        const [stepBefore, before] = known[index] as (typeof known)[number];
        if (value === before) return [];
        // The metric holds the default of a time limit that is unset, and guarded calls do not get that.
        const unset = /^(?:timeoutMs|deadlineMs)$/.test(setting) ? guard.settings.get('guardedCalls') : undefined;
        const [from, to] = unset?.[stepBefore] ? ['unset', value] : [before, unset?.[step] ? 'unset' : value];
        const sentence = say`${`${guardPath(guard)}.${setting}`} changed from ${from} to ${to}.`;
        return [{ atMs: timeOf(range, step), kind: 'setting', sentence }];
      });
    }),
  );
}

async function eventsOf(
  prometheus: Prometheus,
  { labels, values: scraped }: Series,
  range: Range,
): Promise<Happening[]> {
  const of = (metric: string, more = ''): string => `${metric}{${serviceMatchers(labels)}, ${more}}`;
  const seen = (metric: string, more = ''): string => highest(of(metric, more), range);
  // Counters tell of what began and ended between two scrapes.
  const grew = (metric: string, more: string): string =>
    `(${of(metric, more)} > ${of(metric, more)} offset ${range.stepMs}ms)`;
  const spans = async (
    kind: Happening['kind'],
    query: string,
    words: (labels: Labels) => Wording,
  ): Promise<Happening[]> => {
    const series = await prometheus.history(query, range);
    return series.flatMap(({ labels, values }) => edges(kind, words(labels), values, scraped, range));
  };

  const open = `${seen('muruna_breaker_state', 'state!="closed"')} > 0`;
  const opened = grew('muruna_breaker_transitions_total', 'to="open"');
  const endpointOpen = `count by (kind, dependency, endpoint) (${seen('muruna_endpoint_breakers_open')} > 0)`;
  const replicaOut = `count by (kind, dependency, replica, state) (${seen('muruna_replica_state', 'state!="in"')} > 0)`;
  const overridden = seen('muruna_setting_overridden');
  const overrideSet = grew('muruna_override_changes_total', 'action="set"');
  const builds = `max by (app_version, muruna_version, node_version) ${seen('muruna_build_info')}`;
  const processes = await prometheus.history(`max by (instance) (${seen('process_start_time_seconds')})`, range);
  const draining = await prometheus.history(`count by (instance) (${seen('muruna_draining')} > 0)`, range);
  const silence = scraped.map((value, step) =>
    value === undefined && step > scraped.findIndex(Boolean) ? 1 : undefined,
  );
  const silenceWording = { began: say`No instance was scraped.`, ended: say`Scrapes resumed.` };
  const versionIn = ({ app_version, muruna_version, node_version }: Labels): string =>
    [app_version, `Muruna ${muruna_version}`, `Node.js ${node_version}`].filter(Boolean).join(', ');

  const breakers = await prometheus.history(`count by (kind, dependency) (${open} or ${opened})`, range);
  const narrowBreakers = (await prometheus.history(endpointOpen, range)).flatMap(({ labels: own, values }) => {
    const { kind, dependency, endpoint } = own;
    if (endpoint !== 'unnamed')
      return edges(
        'breaker',
        breakerWording(say`A breaker for endpoint ${endpoint} of ${dependency}`),
        values,
        scraped,
        range,
      );
    // With no name, it adds nothing to an opening of the dependency's own breaker.
    const whole = breakers.find(({ labels }) => labels.kind === kind && labels.dependency === dependency)?.values ?? [];
    const alone = [...values];
    for (const { from, to } of spansOf(values, scraped))
      if (whole.slice(from, to).some(Boolean)) alone.fill(undefined, from, to);
    const began = say`A breaker for part of ${dependency} opened. While it is open, muruna status names the part.`;
    return edges(
      'breaker',
      { ...breakerWording(say`A breaker for part of ${dependency}`), began },
      alone,
      scraped,
      range,
    );
  });

  return [
    ...(await spans('deploy', builds, (build) => ({
      began: say`Version ${versionIn(build)} began to run.`,
      ended: say`Version ${versionIn(build)} no longer ran.`,
    }))),
    ...shutdowns(draining, processes, scraped, range),
    ...starts(processes, range),
    ...(await spans('override', `max by (path) ${overridden}`, overrideWording)),
    ...(await spans('override', `count(${overrideSet} unless on (${SERVICE}) ${overridden})`, () => ({
      began: say`An override was set. Only the audit trail names it.`,
    }))),
    ...(await settingChanges(prometheus, labels, range)),
    ...(await spans('store', `count(${of('muruna_store_healthy')} == 0)`, () =>
      stateWording(say`Redis`, 'lost', 'back'),
    )),
    ...(await spans('replica', replicaOut, ({ dependency, replica, state }) => {
      const out = state === 'forced' ? 'forced out' : 'left out';
      return stateWording(say`Replica ${replica} of ${dependency}`, out, `no longer ${out}`);
    })),
    ...narrowBreakers,
    ...breakers.flatMap(({ labels: { dependency }, values }) =>
      edges('breaker', breakerWording(say`The breaker for ${dependency}`), values, scraped, range),
    ),
    ...(await readErrors(prometheus, labels, scraped, range)),
    ...edges('scrape', silenceWording, silence, scraped, range),
  ];
}

/** Oldest first. Within one step, likely causes come before alerts. */
export async function readTimeline(prometheus: Prometheus, range: Range, name?: string): Promise<TimelineEvent[]> {
  const groups: TimelineEvent[][] = [];
  const services = chooseServices(await findServices(prometheus, range), name);
  for (const series of services) {
    const service = serviceName(series.labels);
    groups.push((await eventsOf(prometheus, series, range)).map((event) => ({ ...event, service })));
  }
  groups.push(await alerts(prometheus, range, name === undefined ? undefined : services));
  return groups.flat().sort((a, b) => a.atMs - b.atMs);
}

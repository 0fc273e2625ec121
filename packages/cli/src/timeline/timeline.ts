import { guardPath } from '@muruna/control/settings';
import { type Labels, type Prometheus, type Range, type Series, timeOf, type Values } from '../prometheus/client.ts';
import { ANY_INSTANCE, findServices, highest, SERVICE, serviceMatchers, serviceName } from '../prometheus/services.ts';
import { readSettings } from '../prometheus/settings.ts';
import { type Sentence, say, type TimelineEvent } from './markdown.ts';

type Happening = Omit<TimelineEvent, 'service'>;

/** What to say when a series is there from the start, when it appears, and when it goes. */
type Wording = Partial<Record<'already' | 'began' | 'ended', Sentence>>;

const UNSHOWN_ALERT_LABELS = ['alertname', 'alertstate', 'cluster', 'namespace', 'job'];

/** A series ends only at a step when `scraped` has a value, since a gap in the scrapes says nothing of it. */
function edges(kind: Happening['kind'], wording: Wording, values: Values, scraped: Values, range: Range): Happening[] {
  let isOn = false;
  return values.flatMap((value, step) => {
    const isPresent = value !== undefined;
    if (isPresent === isOn || (!isPresent && scraped[step] === undefined)) return [];
    isOn = isPresent;
    const sentence = wording[isOn ? (step === 0 ? 'already' : 'began') : 'ended'];
    return sentence ? [{ atMs: timeOf(range, step), kind, sentence }] : [];
  });
}

async function alerts(prometheus: Prometheus, range: Range): Promise<TimelineEvent[]> {
  const [scraped] = await prometheus.history(`count(up or ${ANY_INSTANCE})`, range);
  const firing = await prometheus.history(`max without () ${highest('ALERTS{alertstate="firing"}', range)}`, range);
  return firing.flatMap(({ labels, values }) => {
    const details = Object.entries(labels).filter(([label]) => !UNSHOWN_ALERT_LABELS.includes(label));
    const alert = [labels.alertname, ...details.map((detail) => detail.join('='))].join(' ');
    const wording = {
      already: say`Alert ${alert} was already firing.`,
      began: say`Alert ${alert} fired.`,
      ended: say`Alert ${alert} stopped firing.`,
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

async function settingChanges(prometheus: Prometheus, service: Labels, range: Range): Promise<Happening[]> {
  const guards = await readSettings(prometheus, service, range);
  return guards.flatMap((guard) =>
    [...guard.settings].flatMap(([setting, values]) => {
      const known = [...values.entries()].filter(([, value]) => value !== undefined);
      return known.slice(1).flatMap(([step, value], index): Happening[] => {
        const before = known[index]?.[1];
        const sentence = say`${`${guardPath(guard)}.${setting}`} changed from ${before} to ${value}.`;
        return value === before ? [] : [{ atMs: timeOf(range, step), kind: 'setting', sentence }];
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
  const overridden = seen('muruna_setting_overridden');
  const overrideSet = grew('muruna_override_changes_total', 'action="set"');
  const builds = `max by (app_version, muruna_version, node_version) ${seen('muruna_build_info')}`;
  const processes = `max by (instance) (${seen('process_start_time_seconds')})`;
  const silence = scraped.map((value, step) =>
    value === undefined && step > scraped.findIndex(Boolean) ? 1 : undefined,
  );
  const silenceWording = { began: say`No instance was scraped.`, ended: say`Scrapes resumed.` };
  const versionIn = ({ app_version, muruna_version, node_version }: Labels): string =>
    [app_version, `Muruna ${muruna_version}`, `Node.js ${node_version}`].filter(Boolean).join(', ');

  return [
    ...(await spans('deploy', builds, (build) => ({
      began: say`Version ${versionIn(build)} began to run.`,
      ended: say`Version ${versionIn(build)} no longer ran.`,
    }))),
    ...starts(await prometheus.history(processes, range), range),
    ...(await spans('override', `max by (path) ${overridden}`, ({ path }) => ({
      already: say`${path} was already overridden.`,
      began: say`${path} was overridden.`,
      ended: say`The override of ${path} ended.`,
    }))),
    ...(await spans('override', `count(${overrideSet} unless on (${SERVICE}) ${overridden})`, () => ({
      began: say`An override was set. Only the audit trail names it.`,
    }))),
    ...(await settingChanges(prometheus, labels, range)),
    ...(await spans('breaker', `count by (kind, dependency) (${open} or ${opened})`, ({ dependency }) => ({
      already: say`The breaker for ${dependency} was already open.`,
      began: say`The breaker for ${dependency} opened.`,
      ended: say`The breaker for ${dependency} was closed on every instance.`,
    }))),
    ...(await spans('breaker', endpointOpen, ({ dependency, endpoint }) => ({
      already: say`A breaker for endpoint ${endpoint} of ${dependency} was already open.`,
      began: say`A breaker for endpoint ${endpoint} of ${dependency} opened.`,
      ended: say`The breakers for endpoint ${endpoint} of ${dependency} were closed.`,
    }))),
    ...edges('scrape', silenceWording, silence, scraped, range),
  ];
}

/** Oldest first. Within one step, likely causes come before alerts. */
export async function readTimeline(prometheus: Prometheus, range: Range): Promise<TimelineEvent[]> {
  const groups: TimelineEvent[][] = [];
  for (const series of await findServices(prometheus, range)) {
    const service = serviceName(series.labels);
    groups.push((await eventsOf(prometheus, series, range)).map((event) => ({ ...event, service })));
  }
  groups.push(await alerts(prometheus, range));
  return groups.flat().sort((a, b) => a.atMs - b.atMs);
}

import { showCompact, showMs } from '@muruna/control/verdict';
import type Plot from 'uplot';
import { h } from '../dom/element.ts';
import { showTime } from '../times.ts';
import type { Series } from './series.ts';

/** The page loads it as a plain script. */
declare const uPlot: typeof Plot;

export interface Line {
  readonly values: Exclude<keyof Series, 'times'>;
  readonly label: string;
  /** A class in the styles, and a custom property of the same name. */
  readonly colour: string;
}

export interface ChartPlan {
  readonly title: string;
  readonly lines: readonly Line[];
  show(value: number): string;
}

export const CHARTS: readonly ChartPlan[] = [
  { title: 'Traffic', show: showCompact, lines: [{ values: 'requests', label: 'requests/s', colour: 'teal' }] },
  {
    title: 'Errors',
    show: showCompact,
    lines: [
      { values: 'errors', label: '5xx/s', colour: 'red' },
      { values: 'abandoned', label: 'given up/s', colour: 'amber' },
    ],
  },
  {
    title: 'Latency',
    show: showMs,
    lines: [
      { values: 'p99', label: 'p99', colour: 'violet' },
      { values: 'p50', label: 'p50', colour: 'blue' },
    ],
  },
  { title: 'Refusals', show: showCompact, lines: [{ values: 'refused', label: 'limited or shed/s', colour: 'amber' }] },
];

const HEIGHT = 112;
const FONT = '11px Inter, system-ui, sans-serif';

function colour(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

function optionsFor({ lines, show }: ChartPlan, onCursor: () => void): Plot.Options {
  const axis = { font: FONT, stroke: () => colour('muted'), ticks: { show: false }, gap: 4 };
  return {
    width: 0,
    height: HEIGHT,
    padding: [8, 6, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false }, sync: { key: 'traffic' }, points: { show: false } },
    scales: { y: { range: (_plot, _least, most) => [0, Math.max(1, most * 1.1)] } },
    axes: [
      {
        ...axis,
        size: 22,
        space: 48,
        incrs: [60, 120],
        grid: { show: false },
        values: (_plot, times) => times.map((time) => showTime(time * 1000).slice(0, 5)),
      },
      {
        ...axis,
        size: 52,
        space: 22,
        grid: { stroke: () => colour('line'), width: 1 },
        values: (_plot, values) => values.map(show),
      },
    ],
    series: [
      {},
      ...lines.map((line) => ({
        stroke: () => colour(line.colour),
        fill: () => `${colour(line.colour)}1f`,
        width: 1.75,
        // A value between two gaps has no line to show it.
        points: { show: false, size: 4, filter: lonePoints },
      })),
    ],
    hooks: { setCursor: [onCursor] },
  };
}

function lonePoints({ data }: Plot, seriesIndex: number): number[] {
  const values = [...(data[seriesIndex] ?? [])];
  const has = (index: number): boolean => typeof values[index] === 'number';
  return [...values.keys()].filter((index) => has(index) && !has(index - 1) && !has(index + 1));
}

/** A chart under its latest values, or those at the cursor. */
export class Chart {
  readonly element: HTMLElement;
  readonly #plan: ChartPlan;
  readonly #plot: Plot;
  readonly #moment = h('small');
  readonly #readings = h('p', { class: 'readings' });
  readonly #resizing: ResizeObserver;
  #series: Series | undefined;

  constructor(plan: ChartPlan) {
    const frame = h('div', { class: 'plot', 'aria-hidden': 'true' });
    const caption = h('figcaption', {}, h('h2', {}, plan.title), this.#moment);
    this.element = h('figure', { class: 'panel chart', 'aria-label': plan.title }, caption, this.#readings, frame);
    this.#plan = plan;
    this.#plot = new uPlot(
      optionsFor(plan, () => this.#read()),
      [[], ...plan.lines.map(() => [])],
      frame,
    );
    this.#resizing = new ResizeObserver(() => this.#plot.setSize({ width: frame.clientWidth, height: HEIGHT }));
    this.#resizing.observe(frame);
  }

  draw(series: Series): void {
    this.#series = series;
    this.#plot.setData([series.times, ...this.#plan.lines.map(({ values }) => series[values])]);
    this.#read();
  }

  destroy(): void {
    this.#resizing.disconnect();
    this.#plot.destroy();
  }

  #read(): void {
    const series = this.#series;
    if (series === undefined) return;
    const index = this.#plot.cursor.idx ?? -1;
    this.#moment.textContent = index < 0 ? '' : showTime((series.times[index] ?? 0) * 1000);
    const readings = this.#plan.lines.map((line) => {
      const value = series[line.values].at(index) ?? null;
      return h(
        'span',
        { class: value ? line.colour : undefined },
        h('b', {}, value === null ? '–' : this.#plan.show(value)),
        ` ${line.label}`,
      );
    });
    this.#readings.replaceChildren(...readings);
  }
}

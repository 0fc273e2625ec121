const UNITS = [
  ['d', 86_400],
  ['h', 3600],
  ['m', 60],
  ['s', 1],
] as const;

const NUMBER = new Intl.NumberFormat('en', { maximumFractionDigits: 1 });
const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

export function showNumber(value: number): string {
  return (value < 100_000 ? NUMBER : COMPACT).format(value);
}

export function showCompact(value: number): string {
  return COMPACT.format(value);
}

/** Such as `1 call` or `2 calls`. */
export function counted(count: number, one: string, many: string = `${one}s`): string {
  return `${showNumber(count)} ${count === 1 ? one : many}`;
}

/** Never rounds to none or all unless it is so. */
export function showShare(part: number, whole: number): string {
  if (part <= 0) return '0%';
  if (part >= whole) return '100%';
  const percent = (100 * part) / whole;
  return percent < 1 ? '<1%' : `${Math.min(99, Math.round(percent))}%`;
}

/** Such as `1h 5m`: the two largest units, to the second. */
export function showSpan(ms: number): string {
  let seconds = Math.max(0, Math.round(ms / 1000));
  const parts = UNITS.flatMap(([unit, size]) => {
    const count = Math.floor(seconds / size);
    seconds -= count * size;
    return count === 0 ? [] : [`${count}${unit}`];
  });
  return parts.slice(0, 2).join(' ') || '0s';
}

/** For settings and latencies, where parts of a second matter. */
export function showMs(ms: number): string {
  if (ms < 1000) return `${showCompact(ms)}ms`;
  return ms < 60_000 ? `${showCompact(ms / 1000)}s` : showSpan(ms);
}

export function showValue(value: unknown): string {
  if (value === null || value === undefined) return '(unset)';
  if (typeof value !== 'object') return String(value);
  const fields = Object.entries(value).map(([name, inner]) => `${name}: ${showValue(inner)}`);
  return `{${fields.join(', ')}}`;
}

/** Such as `a, b, c and 4 more`. */
export function showFew(names: readonly string[]): string {
  const more = names.length - 3;
  return `${names.slice(0, 3).join(', ')}${more > 0 ? ` and ${showNumber(more)} more` : ''}`;
}

/** Joins the parts that apply. */
export function sentences(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}

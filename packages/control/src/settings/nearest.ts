import { distance } from 'fastest-levenshtein';

/** What other libraries call our settings. */
const FOREIGN_NAMES: Record<string, string> = {
  retries: 'retry',
  maxretries: 'retry',
  resettimeout: 'openMs',
  errorthresholdpercentage: 'failureRatio',
  volumethreshold: 'minCalls',
  circuitbreaker: 'breaker',
};

export function nearestName(wrong: string, names: readonly string[]): string | undefined {
  const simplified = (name: string): string => name.toLowerCase().replace(/[_-]/g, '');
  const word = simplified(wrong.slice(0, 100));
  const foreign = names.find((name) => name === FOREIGN_NAMES[word]);
  const gapTo = (name: string): number =>
    word.length > 2 && simplified(name).startsWith(word) ? 0.5 : distance(word, simplified(name));
  const best = names.toSorted((a, b) => gapTo(a) - gapTo(b))[0];
  return foreign ?? (best !== undefined && gapTo(best) <= Math.max(2, word.length / 3) ? best : undefined);
}

/** A sentence that offers the nearest name, or else lists them. */
export function suggestion(wrong: string, names: readonly string[]): string {
  if (names.length === 0) return 'There are none.';
  const nearest = nearestName(wrong, names);
  return nearest === undefined ? `Use one of: ${names.slice(0, 40).join(', ')}.` : `Did you mean ${nearest}?`;
}

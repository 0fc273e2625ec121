/**
 * One colour for each meaning, on every dashboard. Most are from Okabe and Ito's palette for colour-blind readers,
 * and nothing is green. Each shows on a light and on a dark background.
 */
export const COLORS = {
  normal: '#2B7BBA',
  failed: '#D55E00',
  /** Slow, waiting, or served in a lesser way. */
  degraded: '#E69F00',
  /** Stopped by a limit, a breaker or a person. */
  refused: '#CC79A7',
  shed: '#8A3F8F',
  /** A deploy or an override. */
  changed: '#56B4E9',
  neutral: '#858585',
} as const;

export type Meaning = keyof typeof COLORS;

/** A series with one of these names has that meaning. */
export const MEANINGS: Readonly<Record<string, Meaning>> = {
  success: 'normal',
  error: 'failed',
  failure: 'failed',
  failing: 'failed',
  slow: 'degraded',
  aborted: 'degraded',
  limited: 'refused',
  rejected: 'refused',
  shed: 'shed',
  client_error: 'neutral',
  cancelled: 'neutral',
};

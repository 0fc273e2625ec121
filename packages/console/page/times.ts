/** In the browser's time zone. */
export function showTime(epochMs: number): string {
  return new Date(epochMs).toLocaleTimeString('en-GB');
}

/** With the date, unless that is today's. */
export function showMoment(epochMs: number, now: number): string {
  const date = new Date(epochMs);
  if (date.toDateString() === new Date(now).toDateString()) return showTime(epochMs);
  return `${date.toLocaleDateString('en-GB', { day: 'numeric', month: 'short' })} ${showTime(epochMs)}`;
}

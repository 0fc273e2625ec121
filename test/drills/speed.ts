/** The share of one core that this process gets when it asks for all of it. */
function shareOfCore() {
  const [startedAt, before] = [performance.now(), process.cpuUsage()];
  while (performance.now() - startedAt < 500);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000 / (performance.now() - startedAt);
}

/** A scrape that is late leaves a gap, which restarts an alert's wait. So a busy machine gets more time, and less to do. */
export const IS_MACHINE_BUSY = shareOfCore() < 0.7;

/** How much faster the rules' time passes. Only times are scaled: every threshold is as shipped. */
export const SPEED = IS_MACHINE_BUSY ? 30 : 60;

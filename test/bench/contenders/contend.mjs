// A contender is a process that answers each message from the runner with one figure.

/** `setUps` holds each contender's set-up, which gives the function that runs one round. */
export async function contend(setUps) {
  const round = await setUps[process.argv[2]](...process.argv.slice(3));
  process.on('message', async (message) => process.send({ figure: await round(message) }));
  process.on('disconnect', () => process.exit());
  process.send({ figure: round.ready ?? null });
}

export function cpuNs() {
  const { user, system } = process.cpuUsage();
  return (user + system) * 1000;
}

/** Runs `operation` `count` times in all, from `callers` loops. */
export async function repeat(count, callers, operation) {
  let started = 0;
  const caller = async () => {
    while (started < count) await operation(started++);
  };
  await Promise.all(Array.from({ length: callers }, caller));
}

/** A round that gives the process's CPU nanoseconds for each operation, garbage collection included. */
export function cpuPerOperation(count, callers, operation) {
  return async () => {
    const before = cpuNs();
    await repeat(count, callers, operation);
    return (cpuNs() - before) / count;
  };
}

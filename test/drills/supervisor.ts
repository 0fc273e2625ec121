import { fileURLToPath } from 'node:url';
import { start } from '../support/processes.ts';

const RELEASE = fileURLToPath(new URL('release.mjs', import.meta.url));

/** Runs a service in a process of its own, and starts it again whenever it ends. */
export function startSupervised({ token, port }) {
  const url = `http://127.0.0.1:${port}`;
  let version = '1';
  let program;
  const supervising = (async () => {
    while (version !== undefined) {
      program = start(process.execPath, [RELEASE, `${port}`, version], { env: { MURUNA_TOKEN: token } });
      await program.exited;
    }
  })();

  function deploy(next) {
    version = next;
    return program.stop();
  }
  return { url, deploy, close: () => Promise.all([deploy(undefined), supervising]) };
}

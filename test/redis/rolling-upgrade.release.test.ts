import { copyFileSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { TOKEN } from '../control/support.ts';
import { ROOT, run, scratchFolder } from '../support/processes.ts';
import { describeWith } from '../support/programs.ts';
import { startRedis } from '../support/redis.ts';
import {
  crowdAdmitted,
  expectOverrideShared,
  expectPaidOnce,
  keysNamed,
  SERVICE,
  startFleet,
  untilConnected,
} from './fleet.ts';

const RELEASE_COMMIT = '5cc8073';

const mustRun = async (command, ...args) => expect(await run(command, args)).toMatchObject({ code: 0 });

/** Builds 0.1.0 from this repository's history, on the libraries installed here, and gives the service that uses it. */
async function buildRelease() {
  const outer = scratchFolder();
  const [folder, archive] = [`${outer}/muruna`, `${outer}/muruna.tar`];
  mkdirSync(folder);
  symlinkSync(`${ROOT}node_modules`, `${folder}/node_modules`);
  await mustRun('git', 'archive', '--output', archive, RELEASE_COMMIT);
  await mustRun('tar', '-xf', archive, '-C', folder);
  // Newer libraries' types must not break the build.
  const config = `${folder}/tsconfig.build.json`;
  writeFileSync(config, readFileSync(config, 'utf8').replace('"compilerOptions": {', '$& "noCheck": true,'));
  await mustRun(process.execPath, `${folder}/scripts/build.mjs`);
  copyFileSync(SERVICE, `${folder}/service.mjs`);
  return pathToFileURL(`${folder}/service.mjs`);
}

describeWith('redis-server', 'git')('a fleet that is half 0.1.0', { timeout: 120_000 }, () => {
  test('shares counts, keys and overrides', async () => {
    const [{ url }, oldService, env] = [await startRedis(), await buildRelease(), { MURUNA_TOKEN: TOKEN }];
    const fleet = (await Promise.all([startFleet(1, url, env, oldService), startFleet(1, url, env)])).flat();
    await untilConnected(fleet);

    expect(await crowdAdmitted(fleet)).toBe(36);
    await expectPaidOnce(fleet, keysNamed('small', 4));
    await expectPaidOnce(fleet, keysNamed('large', 2), 50_000);
    for (const [one, other] of [fleet, fleet.toReversed()]) {
      await expectOverrideShared(one, other, false);
      await expectOverrideShared(other, one, true);
    }
  });
});

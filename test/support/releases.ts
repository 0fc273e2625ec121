import { copyFileSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'vitest';
import { ROOT, run, scratchFolder } from './processes.ts';

export const COMMITS = { '0.1.0': '5cc8073', '0.2.0': 'de88730' };

const mustRun = async (command, ...args) => expect(await run(command, args)).toMatchObject({ code: 0 });

/** Gives a folder with a release's files from this repository's history, and the libraries installed here. */
export async function filesOf(release) {
  const outer = scratchFolder();
  const [folder, archive] = [`${outer}/muruna`, `${outer}/muruna.tar`];
  mkdirSync(folder);
  symlinkSync(`${ROOT}node_modules`, `${folder}/node_modules`);
  await mustRun('git', 'archive', '--output', archive, COMMITS[release]);
  await mustRun('tar', '-xf', archive, '-C', folder);
  return folder;
}

async function build(release) {
  const folder = await filesOf(release);
  // Newer libraries' types must not break the build.
  const config = `${folder}/tsconfig.build.json`;
  writeFileSync(config, readFileSync(config, 'utf8').replace('"compilerOptions": {', '$& "noCheck": true,'));
  await mustRun(process.execPath, `${folder}/scripts/build.mjs`);
  return folder;
}

const builds = {};

/** The folder of a built release. Each test file builds it once. */
export function builtRelease(release) {
  builds[release] ??= build(release);
  return builds[release];
}

/** A copy of `service` that runs on that release. */
export async function onRelease(release, service) {
  const copy = `${await builtRelease(release)}/${basename(service.pathname)}`;
  copyFileSync(service, copy);
  return pathToFileURL(copy);
}

import { describe } from 'vitest';
import { findProgram } from '../../scripts/system-programs.mjs';

export { findProgram };

/** `describe` for a suite that drives system programs. Without them it is skipped, or in CI it fails. `test:quick` skips it. */
export function describeWith(...programs) {
  if (process.env.SKIP_SYSTEM_PROGRAMS) return describe.skip;
  const missing = programs.filter((name) => !findProgram(name));
  if (missing.length > 0 && process.env.CI) throw new Error(`CI must not skip suites: install ${missing.join(', ')}.`);
  return describe.skipIf(missing.length > 0);
}

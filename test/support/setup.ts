import fc from 'fast-check';
import { afterAll, afterEach } from 'vitest';
import { failIfAProgramDied, stopAll } from './processes.ts';

// Property tests repeat exactly. Set SEED to explore other cases.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 1) });

afterEach(failIfAProgramDied);
afterAll(() => stopAll().then(failIfAProgramDied));

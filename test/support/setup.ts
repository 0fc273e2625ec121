import fc from 'fast-check';
import { afterAll } from 'vitest';
import { stopAll } from './processes.ts';

// Property tests repeat exactly. Set SEED to explore other cases.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 1) });

afterAll(stopAll);

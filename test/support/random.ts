import fc from 'fast-check';

/** A repeatable stream of numbers from 0 up to 1. */
export function seededRandom(seed) {
  const uniform = fc.noBias(fc.integer({ min: 0, max: 2 ** 30 - 1 }));
  let round = 0;
  let numbers = [];
  return () => {
    if (numbers.length === 0) numbers = fc.sample(uniform, { seed: seed * 100_003 + round++, numRuns: 1024 });
    return numbers.pop() / 2 ** 30;
  };
}

import fc from 'fast-check';

// A fixed seed makes every run try the same cases. `npm run fuzz` sets both variables to search further.
fc.configureGlobal({ seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 100) });

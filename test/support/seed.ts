import fc from 'fast-check';

// FUZZ_SEED and FUZZ_RUNS turn the quick property tests into a long fuzzing run.
fc.configureGlobal({ seed: Number(process.env.FUZZ_SEED ?? 2027), numRuns: Number(process.env.FUZZ_RUNS ?? 300) });

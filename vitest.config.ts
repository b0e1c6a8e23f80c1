import { defineConfig } from 'vitest/config';
import { sourcePlugins } from './scripts/build/plugins.ts';

/** The tests that call the source, and need no build and no Codex. */
const UNIT = [
  'test/{edit,purpose,repo,unit}/**/*.test.ts',
  'test/guard/{command,fuzz,limits,notes,toml}.test.ts',
  'test/{layout,redact,review,run-overrides,schema}.test.ts',
];

/** It replaces templates, which no other file may see. */
const REWORDED = 'test/stored/edited.test.ts';

const globalSetup = 'test/support/build.ts';

export default defineConfig({
  plugins: sourcePlugins(),
  test: {
    setupFiles: 'test/support/seed.ts',
    testTimeout: 60_000,
    // Most slow tests spend part of their time waiting for a program.
    maxWorkers: '150%',
    // Loading the source anew for each file would take a quarter of the unit tests' time.
    isolate: false,
    projects: [
      { extends: true, test: { name: 'unit', include: UNIT } },
      {
        extends: true,
        test: { name: 'program', include: ['test/**/*.test.ts'], exclude: [...UNIT, REWORDED], globalSetup },
      },
      { extends: true, test: { name: 'reworded', include: [REWORDED], isolate: true, globalSetup } },
    ],
  },
});

import { defineConfig } from 'vitest/config';
import { sourcePlugins } from './scripts/build/plugins.ts';

export default defineConfig({
  plugins: sourcePlugins(),
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/build.ts',
    setupFiles: 'test/support/seed.ts',
    testTimeout: 60_000,
  },
});

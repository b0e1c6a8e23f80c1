// Checks in a repo that cannot be written: what they need of the scratch folder, and which cannot run even so.

import { join } from 'node:path';
import { commandsIn, unwrap } from '../guard/ask.ts';
import { list } from '../guard/text.ts';
import { cacheVariables } from '../repo/sandbox-needs.ts';
import { quoted } from '../text/encode.ts';
import { withSlashes } from '../text/paths.ts';

/** Points the temporary folder, the caches and what tools would write into the project at this folder. */
export function scratchVariables(folder: string): Record<string, string> {
  const pytestCache = `-o ${quoted(`cache_dir=${withSlashes(join(folder, 'pytest'))}`)}`;
  return {
    TMPDIR: folder,
    TEMP: folder,
    TMP: folder,
    ...cacheVariables(folder),
    CARGO_TARGET_DIR: join(folder, 'target'),
    COVERAGE_FILE: join(folder, 'coverage'),
    MYPY_CACHE_DIR: join(folder, 'mypy'),
    RUFF_CACHE_DIR: join(folder, 'ruff'),
    PYTEST_ADDOPTS: `${process.env.PYTEST_ADDOPTS ?? ''} ${pytestCache}`.trim(),
    // After an edit of pyproject.toml, uv would rewrite its lock file and the environment.
    UV_NO_SYNC: '1',
  };
}

/** These write into the project whatever they are asked, even to test. */
const BUILD_IN_PROJECT = list('mvn mvnw gradle gradlew sbt dotnet mix cmake ctest swift zig tox nox');
const BUILD_IN_SCRATCH = ['go', 'cargo'];

export function writesInProject(check: string): boolean {
  return (commandsIn(check) ?? []).some(({ words }) => {
    const [name = '', ...args] = unwrap(words).words;
    return BUILD_IN_PROJECT.includes(name) || (args.includes('build') && !BUILD_IN_SCRATCH.includes(name));
  });
}

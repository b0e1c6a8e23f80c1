import type { Check, RepoFiles } from './check.ts';

const GRADLE_FILES = ['build.gradle', 'build.gradle.kts', 'settings.gradle', 'settings.gradle.kts'];
const MAX_MODULE_DEPTH = 8;

/** The wrapper pins the tool's version. In a multi-module build it lies at the root, above the target. */
function launcher(repo: RepoFiles, wrapper: string, installed: string): string {
  if (repo.exists(wrapper)) return `./${wrapper}`;
  if (!repo.existsAbove(wrapper)) return installed;
  const paths = Array.from({ length: MAX_MODULE_DEPTH }, (_, depth) => '../'.repeat(depth + 1) + wrapper);
  return paths.find((path) => repo.exists(path)) ?? installed;
}

const testWith = (program: string, task: string): Check[] => [
  { purpose: 'test', tool: program.slice(program.lastIndexOf('/') + 1), command: `${program} ${task}` },
];

/** `check` runs the tests and whatever linters are applied, and exists where `test` does not (Kotlin Multiplatform). */
export const gradleChecks = (repo: RepoFiles): Check[] =>
  GRADLE_FILES.some((file) => repo.exists(file)) ? testWith(launcher(repo, 'gradlew', 'gradle'), 'check') : [];

export const mavenChecks = (repo: RepoFiles): Check[] =>
  /<\/project\s*>/.test(repo.read('pom.xml') ?? '') ? testWith(launcher(repo, 'mvnw', 'mvn'), 'test') : [];

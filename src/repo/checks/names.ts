// What the name of a script, a target or a file says that it does.
import type { Purpose } from './tools.ts';

const words = (text: string) => new Set(text.split(/\s+/));

/** The first that applies: `test:types` checks types, and `lint:format` the format. */
const PURPOSE_WORDS: [Purpose | 'any', Set<string>][] = [
  ['e2e', words('e2e playwright cypress')],
  ['types', words('typecheck typechecks types type typing typescript tsc mypy pyright phpstan stan psalm dialyzer')],
  ['format', words('format fmt formatting prettier')],
  [
    'lint',
    words('lint lints linter eslint oxlint biome clippy vet rubocop ruff flake8 shellcheck cs phpcs analyse analyze'),
  ],
  ['test', words('test tests runtests spec specs unit unittest pytest jest vitest mocha rspec phpunit pest')],
  ['build', words('build compile')],
  ['any', words('check checks verify validate ci cibuild qa quality')],
];

/** These leave a check what it is. */
const NEUTRAL = words('ci check checks run once all unit fast quick small short code style js ts only');
/** These say which part of the repo it checks. So does the name of any project's folder. */
const PARTS = words(`frontend backend front back fe be web server client api app mobile desktop cli core
  py python go rust rs php ruby node java elixir`);
/** A job of this name is no check, whatever it turns out to run. */
const OTHER_JOB = words(`fix autofix write update deploy publish release watch dev serve start open debug install setup
  clean reset generate gen bench benchmark perf live prod production staging staged manual integration it smoke
  acceptance system mutation fuzz load stress large slow report snapshot snapshots docker env deps pre post commit`);
/** A script of this name that we cannot read is taken to do what it says. */
const HARMFUL = words('fix autofix format fmt deploy publish release watch serve bump reset capture');

export interface Name {
  purpose: Purpose | 'any' | undefined;
  /** The part of the repo that it names, such as `backend`. */
  part: string | undefined;
  /** How many words it has beyond its purpose. */
  extras: number;
  /** It has words that we do not know, so it checks one special thing: `check:translations`. */
  isSpecial: boolean;
  isOtherJob: boolean;
  isHarmful: boolean;
}

const wordsIn = (name: string): string[] =>
  name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z0-9]+/)
    .filter(Boolean);

/** `folderNames` are those of the repo's projects. */
export function readName(name: string, folderNames: ReadonlySet<string>): Name {
  const all = wordsIn(name);
  const [purpose, purposeWords] = PURPOSE_WORDS.find(([, set]) => all.some((word) => set.has(word))) ?? [];
  const rest = all.filter(
    (word) => !PURPOSE_WORDS.some(([one, set]) => one !== 'build' && set.has(word)) && !purposeWords?.has(word),
  );
  const qualifiers = rest.filter((word) => !NEUTRAL.has(word));
  const isFolder = folderNames.has(qualifiers.join('-'));
  const isPart = qualifiers.length > 0 && (isFolder || qualifiers.every((word) => PARTS.has(word)));
  // `db:types` writes them.
  const writesTypes = all.includes('types') && !all.includes('lint');
  return {
    purpose: name === 'all' ? 'build' : purpose,
    part: isPart ? qualifiers.join('-') : undefined,
    extras: all.length - 1,
    isSpecial: qualifiers.length > 0 && !isPart,
    isOtherJob: !isFolder && qualifiers.some((word) => OTHER_JOB.has(word)),
    isHarmful:
      (writesTypes || all.some((word) => HARMFUL.has(word))) &&
      !all.some((word) => /^(check|test|verify|validate)s?$/.test(word)),
  };
}

/** A folder's name as `readName` compares it. */
export const asPart = (folderName: string): string => wordsIn(folderName).join('-');

// The parts of a repo as its people would name them, and how those that are not code are found.
import { below, E2E_FOLDER, isAside } from './projects.ts';
import { childOf, depthOf, isWithin, nameOf, parentOf, type Tree, upFrom } from './tree.ts';

export type Side = 'frontend' | 'backend' | 'mobile';

export interface Area {
  /** Relative to the target; `.` for the target itself. */
  folder: string;
  kind: 'code' | 'migrations' | 'e2e' | 'infrastructure' | 'docs';
  /** As people call them: `Rust`, `React`, `Terraform`. */
  stacks: string[];
  /** Which side of an app its code is, where it is just one. */
  side?: Side;
  /** Its folder, or for a side that lies in the target itself, the folders of its sources. */
  paths: string[];
  /** How many files or migrations it holds, for areas that are not code. */
  size?: { amount: number; isAtLeast: boolean };
  /** Its libraries for signing in and for payments. */
  sensitive: string[];
}

/** Tools, each by a file that marks it. */
type Marks = Record<string, RegExp>;

const DOCS_FOLDER = /^(docs?|documentation|(web|doc)?site|guides)$/i;
const DOCS_SITES: Marks = {
  Docusaurus: /^docusaurus\.config/,
  VitePress: /^\.vitepress$/,
  Sphinx: /^conf\.py$/,
  mdBook: /^book\.toml$/,
};
const INFRASTRUCTURE: Marks = {
  Terraform: /\.tf$/,
  Helm: /^Chart\.yaml$/,
  Kubernetes: /^kustomization\.ya?ml$/,
  Pulumi: /^Pulumi\.ya?ml$/,
  CDK: /^cdk\.json$/,
  Bicep: /\.bicep$/,
  Ansible: /^ansible\.cfg$/,
};
const E2E_TOOLS: Marks = { Playwright: /^playwright\.config\./, Cypress: /^cypress\.config\./ };

const MIGRATIONS_FOLDER = /^(migrat(e|ions?)|(db|sql|schema|data)[-_]migrations|versions|drizzle|sql)$/i;
const DIALECT = /^(postgres(ql)?|pg|sqlite3?|mysql|mariadb|mssql|sqlserver|clickhouse)$/i;
/** It starts with a number, a version or Alembic's hash. */
const MIGRATION = /^(\d{3,}|\d+[._]|V\d|Version\d|m\d{6}|(?=\w*\d)[0-9a-f]{12}_)/;
const NO_MIGRATION = /\.(mdx?|txt|json|Designer\.cs)$/;
const INFRASTRUCTURE_FOLDER = /^(infra(structure)?|terraform|deploy(ments?)?|k8s|kubernetes|helm|charts)$/i;
/** An agent's plans and an archive are records, which nobody keeps true to the code. */
const RECORDS = /^(superpowers|(exec-)?plans|archived?|tasks|reports)$/i;
const MAX_COUNTED_FOLDERS = 40;

function toolsIn(tree: Tree, folder: string, marks: Marks): string[] {
  const { files, folders } = tree.list(folder);
  const names = [...files, ...folders];
  return Object.entries(marks).flatMap(([tool, mark]) => (names.some((name) => mark.test(name)) ? tool : []));
}

function countFiles(tree: Tree, top: string, pattern: RegExp): Area['size'] {
  const folders = [top];
  let amount = 0;
  for (const [at, folder] of folders.entries()) {
    if (at === MAX_COUNTED_FOLDERS) return { amount, isAtLeast: true };
    const listing = tree.list(folder);
    amount += listing.files.filter((name) => pattern.test(name)).length;

    const names = listing.folders.filter((name) => !/^\.|^node_modules$/.test(name) && !RECORDS.test(name));
    const inner = names.slice(0, MAX_COUNTED_FOLDERS + 1).map((name) => childOf(folder, name));
    folders.push(...inner.filter((one) => !tree.isIgnored(one, 'folder')));
  }
  return { amount, isAtLeast: false };
}

function areaOf(folder: string, kind: Area['kind'], stacks: string[], size: Area['size']): Area[] {
  return size?.amount ? [{ folder, kind, stacks, size, paths: [folder], sensitive: [] }] : [];
}

function migrationsIn(tree: Tree, folder: string): Area[] {
  const { files, folders } = tree.list(folder);
  const ofDialects = folders.flatMap((name) => (DIALECT.test(name) ? migrationsIn(tree, childOf(folder, name)) : []));
  const isMigration = (name: string) => MIGRATION.test(name) && !NO_MIGRATION.test(name);
  const amount = Math.max(files.filter(isMigration).length, folders.filter(isMigration).length);

  // Under another name, a folder of numbered files may hold anything.
  const isSure = /migrat[^/]*(\/\w+)?$/i.test(folder) || files.some((name) => /\.(sql|py)$/.test(name));
  return [...ofDialects, ...areaOf(folder, 'migrations', [], { amount: isSure ? amount : 0, isAtLeast: false })];
}

function endToEndIn(tree: Tree, folder: string): Area[] {
  const tools = upFrom(folder).map((one) => toolsIn(tree, one, E2E_TOOLS));
  const size = countFiles(tree, folder, /\.([cm]?[jt]sx?|py|rb|go|rs|java|kt|cs|feature|sh|bats)$/);
  return areaOf(folder, 'e2e', tools.find((names) => names.length > 0) ?? [], size);
}

/** Playwright's tests are where its config says, whatever the folder is called. */
function playwrightFolder(tree: Tree, folder: string): string | undefined {
  const config = tree.list(folder).files.find((name) => name.startsWith('playwright.config.'));
  const [, written] =
    /testDir: *["'](?:\.\/)?([\w/-]+?)\/?["']/.exec(tree.text(config && childOf(folder, config))) ?? [];
  return written && !/^(src|app)$/.test(written) ? childOf(folder, written) : undefined;
}

function docsIn(tree: Tree, folder: string): Area[] {
  const isOfMkDocs = tree.find(parentOf(folder), 'mkdocs.yml', 'mkdocs.yaml');
  const tools = isOfMkDocs ? ['MkDocs'] : toolsIn(tree, folder, DOCS_SITES);
  if (tools.length === 0 && nameOf(folder).endsWith('site')) return [];
  return areaOf(folder, 'docs', tools, countFiles(tree, folder, /\.(mdx?|rst|adoc)$/));
}

/** `folders` are those in the target. Paths count from the tree's root. */
export function findOtherAreas(tree: Tree, folders: string[], target: string): Area[] {
  const areas: Area[] = [];
  const ofPlaywright = new Set(folders.map((folder) => playwrightFolder(tree, folder)));

  function addInfrastructure(folder: string): void {
    const tools = /^(k8s|kubernetes)$/.test(nameOf(folder)) ? ['Kubernetes'] : toolsIn(tree, folder, INFRASTRUCTURE);
    const isTop = (one: string) => isWithin(target, one) && INFRASTRUCTURE_FOLDER.test(nameOf(one));
    const named = upFrom(folder).findLast(isTop);
    // An operator's `config` is its product, and what the docs or the tests hold is an example.
    if (tools.length === 0 || (!named && tools[0] === 'Kubernetes') || /(^|\/)(docs?|e2e)\//.test(folder)) return;
    const top = named ?? folder;
    const area = areas.find((one) => one.kind === 'infrastructure' && isWithin(one.folder, top));
    if (area) area.stacks = [...new Set([...area.stacks, ...tools])];
    else areas.push(...areaOf(top, 'infrastructure', tools, countFiles(tree, top, /\.(tf|ya?ml|bicep|ts|py|tpl)$/)));
  }

  for (const folder of folders) {
    const [name, path] = [nameOf(folder), below(target, folder)];
    const isFree = folder !== target && !areas.some((area) => area.folder !== target && isWithin(area.folder, folder));
    const isE2e = E2E_FOLDER.test(name) || ofPlaywright.has(folder) || /(^|\/)(test|spec)\/system$/.test(folder);
    if (isFree && isE2e && !isAside(path.replace(/(^|\/)_*(tests?|spec)_*(?=\/|$)/, '')))
      areas.push(...endToEndIn(tree, folder));
    if (isAside(path)) continue;

    addInfrastructure(folder);
    const isOfSettings = /^(config|settings)$/.test(nameOf(parentOf(folder)));
    if (isFree && MIGRATIONS_FOLDER.test(name) && !isOfSettings) areas.push(...migrationsIn(tree, folder));
    const isNearTop = depthOf(path) === 1 || /^apps\/\w+$/.test(path);
    if (isFree && isNearTop && DOCS_FOLDER.test(name)) areas.push(...docsIn(tree, folder));
  }
  return areas;
}

// The parts of a repo as its people would name them, and how those that are not code are found.
import { E2E_FOLDER, isAside } from './projects.ts';
import { childOf, depthOf, isWithin, nameOf, parentOf, type Tree, upFrom } from './tree.ts';

export type AreaKind = 'code' | 'migrations' | 'e2e' | 'infrastructure' | 'docs';
export type Side = 'frontend' | 'backend' | 'mobile';

export interface Area {
  /** Relative to the target; `.` for the target itself. */
  folder: string;
  kind: AreaKind;
  /** As people call them: `Rust`, `React`, `Terraform`. */
  stacks: string[];
  /** Which side of an app its code is, where it is just one. */
  side?: Side;
  /** All that someone who works on it has to be able to change, its tests included. */
  paths: string[];
  /** How much it holds, for areas that are not code. */
  size?: { amount: number; unit: 'file' | 'folder'; isAtLeast: boolean };
  /** Its libraries for signing in and for payments. */
  sensitive: string[];
}

export const DOCS_FOLDER = /^(docs?|documentation|website|docsite|guides)$/i;
const DOCS_SITE: [string, RegExp][] = [
  ['Docusaurus', /^docusaurus\.config/],
  ['VitePress', /^\.vitepress$/],
  ['Sphinx', /^conf\.py$/],
  ['mdBook', /^book\.toml$/],
  ['MkDocs', /^mkdocs\.ya?ml$/],
];
const PAGE = /\.(mdx?|rst|adoc)$/;
const MIGRATIONS_FOLDER = /^(migrat(e|ions?)|(db|sql|schema|data)[-_]migrations|versions|drizzle|changelog|sql)$/i;
const DIALECT = /^(postgres(ql)?|pg|sqlite3?|mysql|mariadb|mssql|sqlserver|clickhouse)$/i;
const MIGRATION =
  /^(?!.*\.(mdx?|txt|Designer\.cs)$)(\d{3,}|\d+[._]|V\d|Version\d|m\d{6}|(?=\w*\d)[0-9a-f]{12}_)|\.sql$/;
const INFRASTRUCTURE: [string, RegExp][] = [
  ['Terraform', /\.tf$/],
  ['Helm', /^Chart\.yaml$/],
  ['Kubernetes', /^kustomization\.ya?ml$/],
  ['Pulumi', /^Pulumi\.ya?ml$/],
  ['CDK', /^cdk\.json$/],
  ['Bicep', /\.bicep$/],
  ['Ansible', /^ansible\.cfg$/],
];
const MAY_BE_INFRASTRUCTURE = /\.(tf|ya?ml|bicep|cfg)$|^cdk/;
const INFRASTRUCTURE_FOLDER =
  /^(infra(structure)?|terraform|deploy(ments?)?|k8s|kubernetes|helm|charts|iac|ops|devops)$/i;
/** An agent's plans and an archive are records, which nobody keeps true to the code. */
const RECORDS = /^(superpowers|(exec-)?plans|archived?|tasks|reports)$/i;
const E2E_TOOLS: [string, RegExp][] = [
  ['Playwright', /^playwright\.config\./],
  ['Cypress', /^cypress\.config\./],
];
export const TESTS_FOLDER = /^(tests?|spec|__tests__)$/;
const MAX_COUNTED_FOLDERS = 40;

class AreaFinder {
  readonly areas: Area[] = [];

  constructor(
    private readonly tree: Tree,
    private readonly folders: string[],
    private readonly target: string,
  ) {}

  private namesIn(folder: string): string[] {
    const { files, folders } = this.tree.list(folder);
    return [...files, ...folders];
  }

  private toolsIn(folder: string, rows: [string, RegExp][]): string[] {
    const names = this.namesIn(folder);
    return rows.filter(([, pattern]) => names.some((name) => pattern.test(name))).map(([tool]) => tool);
  }

  private count(folder: string, pattern: RegExp, skipped?: RegExp): Area['size'] {
    const folders = [folder];
    let amount = 0;
    let isAtLeast = false;
    for (const current of folders) {
      if (folders.indexOf(current) === MAX_COUNTED_FOLDERS) return { amount, unit: 'file', isAtLeast: true };
      const listing = this.tree.list(current);
      amount += listing.files.filter((name) => pattern.test(name)).length;
      isAtLeast ||= listing.folders.some((name) => skipped?.test(name));
      const inner = listing.folders
        .filter((name) => !/^\.|^node_modules$/.test(name) && !skipped?.test(name))
        .map((name) => childOf(current, name));
      folders.push(...inner.slice(0, MAX_COUNTED_FOLDERS + 1).filter((one) => !this.tree.isIgnored(one, 'folder')));
    }
    return { amount, unit: 'file', isAtLeast };
  }

  private add(folder: string, kind: AreaKind, stacks: string[], rest: Partial<Area>): void {
    this.areas.push({ folder, kind, stacks, paths: [folder], sensitive: [], ...rest });
  }

  private isInOther(folder: string): boolean {
    return this.areas.some((area) => area.folder !== this.target && isWithin(area.folder, folder));
  }

  private migrations(folder: string): void {
    const { files, folders } = this.tree.list(folder);
    // A folder called `sql` may as well hold queries.
    const pattern = nameOf(folder) === 'sql' ? /^V?\d+[_-].*\.sql$/ : MIGRATION;
    for (const name of folders) if (DIALECT.test(name)) this.migrations(childOf(folder, name));
    const [asFiles = 0, asFolders = 0] = [files, folders].map(
      (names) => names.filter((name) => pattern.test(name)).length,
    );
    const needsSql =
      /^(changelog|drizzle|versions)$/i.test(nameOf(folder)) && !files.some((name) => /\.(sql|py)$/.test(name));
    if (asFiles + asFolders === 0 || needsSql) return;
    const size = {
      amount: Math.max(asFiles, asFolders),
      unit: asFiles >= asFolders ? 'file' : 'folder',
      isAtLeast: false,
    } as const;
    this.add(folder, 'migrations', [], { size });
  }

  private endToEnd(folder: string): void {
    const home = upFrom(folder).find((one) => isWithin(this.target, one) && this.toolsIn(one, E2E_TOOLS).length > 0);
    const configs =
      home && home !== folder
        ? this.namesIn(home).filter((name) => E2E_TOOLS.some(([, pattern]) => pattern.test(name)))
        : [];
    const size = this.count(folder, /\.([cm]?[jt]sx?|py|rb|go|rs|java|kt|cs|feature|sh|bats)$/);
    const paths = [folder, ...configs.map((name) => childOf(home ?? '.', name))];
    if (size?.amount) this.add(folder, 'e2e', home ? this.toolsIn(home, E2E_TOOLS) : [], { size, paths });
  }

  /** Playwright's tests are where its config says, whatever the folder is called. */
  private playwrightFolder(folder: string): string | undefined {
    const config = this.tree.list(folder).files.find((name) => name.startsWith('playwright.config.'));
    if (config && TESTS_FOLDER.test(nameOf(folder))) return folder;
    const written =
      config && /testDir: *["'](?:\.\/)?([\w/-]+?)\/?["']/.exec(this.tree.text(childOf(folder, config)))?.[1];
    return written && !/^(src|app)$/.test(written) ? childOf(folder, written) : undefined;
  }

  private infrastructure(folder: string): void {
    const { files } = this.tree.list(folder);
    if (!files.some((name) => MAY_BE_INFRASTRUCTURE.test(name))) return;
    const isManifests = /^(k8s|kubernetes)$/.test(nameOf(folder)) && files.some((name) => /\.ya?ml$/.test(name));
    const tools = isManifests ? ['Kubernetes'] : this.toolsIn(folder, INFRASTRUCTURE);
    // What the docs hold is an example for those who install the product.
    if (tools.length === 0 || /(^|\/)docs?\//.test(folder)) return;
    const top =
      upFrom(folder).findLast((one) => isWithin(this.target, one) && INFRASTRUCTURE_FOLDER.test(nameOf(one))) ?? folder;
    const area = this.areas.find((one) => one.kind === 'infrastructure' && isWithin(one.folder, top));
    if (area) area.stacks = [...new Set([...area.stacks, ...tools])];
    else this.add(top, 'infrastructure', tools, { size: this.count(top, /\.(tf|ya?ml|bicep|ts|py|tpl)$/) });
  }

  private docs(folder: string): void {
    const mkdocs = /^docs?$/.test(nameOf(folder))
      ? this.tree.find(parentOf(folder), 'mkdocs.yml', 'mkdocs.yaml')
      : undefined;
    const tools = mkdocs ? ['MkDocs'] : this.toolsIn(folder, DOCS_SITE);
    if (tools.length === 0 && /^(web)?site$/.test(nameOf(folder))) return;
    const size = this.count(folder, PAGE, RECORDS);
    const others = [mkdocs, this.tree.find(this.target, 'README.md', 'README.rst')].filter(
      (path) => path !== undefined,
    );
    if (size?.amount) this.add(folder, 'docs', tools, { size, paths: [folder, ...others] });
  }

  find(): void {
    const playwrightFolders = new Set(this.folders.map((folder) => this.playwrightFolder(folder)));
    for (const folder of this.folders) {
      const name = nameOf(folder);
      const inTarget = folder.slice(this.target === '.' ? 0 : this.target.length + 1);
      const isE2e = E2E_FOLDER.test(name) || playwrightFolders.has(folder) || /(^|\/)(test|spec)\/system$/.test(folder);
      if (
        isE2e &&
        !/(^|\/)scripts\//.test(inTarget) &&
        folder !== this.target &&
        !this.isInOther(folder) &&
        !isAside(inTarget.replace(/(^|\/)_*(tests?|spec)_*(?=\/|$)/, ''))
      )
        this.endToEnd(folder);
      if (isAside(inTarget)) continue;
      this.infrastructure(folder);
      if (folder === this.target || this.isInOther(folder)) continue;
      if (MIGRATIONS_FOLDER.test(name)) this.migrations(folder);
      if ((DOCS_FOLDER.test(name) || name === 'site') && (depthOf(inTarget) === 1 || /^apps\/\w+$/.test(inTarget)))
        this.docs(folder);
    }
  }
}

/** `folders` are those in the target. Paths count from the tree's root. */
export function findOtherAreas(tree: Tree, folders: string[], target: string): Area[] {
  const finder = new AreaFinder(tree, folders, target);
  finder.find();
  return finder.areas;
}

// The parts of a repo as its people would name them: its projects, migrations, end-to-end tests, infrastructure and docs.
import { E2E_FOLDER, isAside, type Project, type Projects } from './projects.ts';
import { pythonDependencies } from './python.ts';
import type { StackId } from './stacks.ts';
import { childOf, depthOf, isWithin, keysOf, nameOf, parentOf, type Tree, upFrom } from './tree.ts';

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

/** By a dependency that shows it. Within a side, the first that applies is named. */
const FRAMEWORKS: [name: string, side: Side, stack: StackId, dependencies: string][] = [
  ['Expo', 'mobile', 'node', 'expo'],
  ['React Native', 'mobile', 'node', 'react-native'],
  ['Flutter', 'mobile', 'dart', 'flutter'],
  ['Next.js', 'frontend', 'node', 'next'],
  ['Nuxt', 'frontend', 'node', 'nuxt'],
  ['Angular', 'frontend', 'node', '@angular/core'],
  ['Svelte', 'frontend', 'node', 'svelte'],
  ['Astro', 'frontend', 'node', 'astro'],
  ['Vue', 'frontend', 'node', 'vue'],
  ['Solid', 'frontend', 'node', 'solid-js'],
  ['React', 'frontend', 'node', 'react-dom'],
  ['Tauri', 'backend', 'rust', 'tauri'],
  ['NestJS', 'backend', 'node', '@nestjs/core'],
  ['Express', 'backend', 'node', 'express'],
  ['Fastify', 'backend', 'node', 'fastify'],
  ['Hono', 'backend', 'node', 'hono'],
  ['Django', 'backend', 'python', 'django'],
  ['FastAPI', 'backend', 'python', 'fastapi'],
  ['Flask', 'backend', 'python', 'flask'],
  ['Rails', 'backend', 'ruby', 'rails railties'],
  ['Laravel', 'backend', 'php', 'laravel/framework'],
  ['Symfony', 'backend', 'php', 'symfony/framework-bundle'],
  ['Phoenix', 'backend', 'elixir', 'phoenix'],
  ['Spring Boot', 'backend', 'gradle', 'org.springframework.boot'],
  ['Spring Boot', 'backend', 'maven', 'org.springframework.boot'],
  ['ASP.NET', 'backend', 'dotnet', 'microsoft.net.sdk.web'],
  ['Axum', 'backend', 'rust', 'axum'],
  ['Actix', 'backend', 'rust', 'actix-web'],
  ['Go', 'backend', 'go', 'gin-gonic/gin labstack/echo go-chi/chi gofiber/fiber gorilla/mux'],
];
const SIDE_FOLDERS: [RegExp, Side][] = [
  [/^(front-?end|web-?ui|clientapp)$/i, 'frontend'],
  [/^(back-?end|server|api)$/i, 'backend'],
];
/** The members of a workspace that one side of an app has to be able to change. */
const COMPANIONS: Record<Side, RegExp> = {
  frontend: /^(ui|components|design-system)$/,
  backend: /^(db|database|prisma)$/,
  mobile: /^$/,
};
const SENSITIVE =
  `next-auth better-auth @clerk/nextjs passport jsonwebtoken bcrypt bcryptjs stripe devise omniauth pyjwt
  python-jose authlib django-allauth flask-login laravel/sanctum laravel/fortify spring-boot-starter-security
  bcrypt_elixir golang-jwt/jwt`.split(/\s+/);

const DOCS_FOLDER = /^(docs?|documentation|website|docsite|guides)$/i;
const DOCS_SITE: [string, RegExp][] = [
  ['Docusaurus', /^docusaurus\.config/],
  ['VitePress', /^\.vitepress$/],
  ['Sphinx', /^conf\.py$/],
  ['mdBook', /^book\.toml$/],
  ['MkDocs', /^mkdocs\.ya?ml$/],
];
const PAGE = /\.(mdx?|rst|adoc)$/;
const MIGRATIONS_FOLDER = /^(migrat(e|ions?)|(db|sql|schema|data)[-_]migrations|versions|drizzle|changelog)$/i;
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
const E2E_TOOLS: [string, RegExp][] = [
  ['Playwright', /^playwright\.config\./],
  ['Cypress', /^cypress\.config\./],
];
const TESTS_FOLDER = /^(tests?|spec|__tests__)$/;
/** At the root of a repo, these belong to no one side. */
const SHARED_FOLDER =
  /^(scripts?|tools|bin|hack|docker|nix|patches|logs?|storage|uploads|.*images|img|media|screenshots|licenses)$/i;
const MAX_COUNTED_FOLDERS = 40;

function dependenciesOf(tree: Tree, { stack, folder, manifest }: Project): Set<string> {
  if (stack.id === 'python') return pythonDependencies(tree, folder);
  // A gem's Gemfile is only for working on it.
  if (stack.id === 'ruby' && tree.list(folder).files.some((name) => name.endsWith('.gemspec'))) return new Set();
  if (stack.id === 'node') {
    const { dependencies, devDependencies, bin } = tree.json(tree.find(folder, 'package.json'));
    // A library or a tool has a framework among its dev dependencies only to test against it.
    const compiled = keysOf(devDependencies).filter((name) => !bin && /^(svelte|nuxt|astro)$/.test(name));
    return new Set([...keysOf(dependencies), ...compiled]);
  }
  const lines = manifest
    ? tree.text(manifest).replace(/^\s*(#|\/\/).*|.*\/\/ indirect|\[dev-dependencies\][^[]*/gm, '')
    : '';
  return new Set(
    lines
      .toLowerCase()
      .replace(/github\.com\/|\/v\d+ /g, ' ')
      .match(/[\w@./-]+/g),
  );
}

class AreaFinder {
  readonly areas: Area[] = [];

  constructor(
    private readonly tree: Tree,
    private readonly projects: Projects,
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

  private count(folder: string, pattern: RegExp): Area['size'] {
    const folders = [folder];
    let amount = 0;
    for (const current of folders) {
      if (folders.indexOf(current) === MAX_COUNTED_FOLDERS) return { amount, unit: 'file', isAtLeast: true };
      const listing = this.tree.list(current);
      amount += listing.files.filter((name) => pattern.test(name)).length;
      const inner = listing.folders
        .filter((name) => !/^\.|^node_modules$/.test(name))
        .map((name) => childOf(current, name));
      folders.push(...inner.slice(0, MAX_COUNTED_FOLDERS + 1).filter((one) => !this.tree.isIgnored(one, 'folder')));
    }
    return { amount, unit: 'file', isAtLeast: false };
  }

  private add(folder: string, kind: AreaKind, stacks: string[], rest: Partial<Area>): void {
    this.areas.push({ folder, kind, stacks, paths: [folder], sensitive: [], ...rest });
  }

  private isInOther(folder: string): boolean {
    return this.areas.some(
      (area) => area.kind !== 'code' && area.folder !== this.target && isWithin(area.folder, folder),
    );
  }

  private migrations(folder: string): void {
    const { files, folders } = this.tree.list(folder);
    const [asFiles = 0, asFolders = 0] = [files, folders].map(
      (names) => names.filter((name) => MIGRATION.test(name)).length,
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
    if (tools.length === 0) return;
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
    const size = this.count(folder, PAGE);
    const others = [mkdocs, this.tree.find(this.target, 'README.md', 'README.rst')].filter(
      (path) => path !== undefined,
    );
    if (size?.amount) this.add(folder, 'docs', tools, { size, paths: [folder, ...others] });
  }

  findOthers(): void {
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

  private holdsSource(folder: string, { stack }: Project): boolean {
    const names = this.folders.filter((one) => isWithin(folder, one)).flatMap((one) => this.tree.list(one).files);
    return names.some((name) => stack.extensions.includes(name.slice(name.lastIndexOf('.') + 1)));
  }

  /** What is left of the target's own folder once the other areas are taken out. */
  private rootPaths(project: Project): string[] {
    const { tree, target } = this;
    const isOther = (one: Project) => one.folder !== target && !one.isAside && one.workspace !== project;
    const inner = this.projects.all.filter(isOther);
    const others = [...inner, ...this.areas.filter(({ kind }) => kind === 'docs' || kind === 'infrastructure')].map(
      ({ folder }) => folder,
    );
    const isOwn = (folder: string) =>
      !others.includes(folder) &&
      !SHARED_FOLDER.test(nameOf(folder)) &&
      !DOCS_FOLDER.test(nameOf(folder)) &&
      (TESTS_FOLDER.test(nameOf(folder)) || !isAside(nameOf(folder)));
    const folders = this.folders.filter((folder) => folder !== target && parentOf(folder) === target && isOwn(folder));
    const { files } = tree.list(target);
    const extensions = project.stack.extensions.filter((one) => files.some((name) => name.endsWith(`.${one}`)));
    const sources = extensions.length > 1 ? [`*.{${extensions.join(',')}}`] : extensions.map((one) => `*.${one}`);
    return [
      ...folders,
      ...sources.map((pattern) => childOf(target, pattern)),
      ...(project.manifest ? [project.manifest] : []),
    ];
  }

  private pathsOf(project: Project, side: Side): string[] {
    const { folder, workspace, stack } = project;
    // The crates or assemblies of a workspace are one program. Packages of JavaScript are not.
    if (workspace && stack.id !== 'node' && stack.id !== 'python' && isWithin(this.target, workspace.folder))
      return this.pathsOf(workspace, side);
    if (folder === this.target) return this.rootPaths(project);
    const home = upFrom(parentOf(folder)).find(
      (one) => one !== this.target && isWithin(this.target, one) && /^(front|back)-?end$/i.test(nameOf(one)),
    );
    if (home) return [home];
    const companions = (workspace?.members ?? [])
      .map((member) => member.folder)
      .filter((one) => COMPANIONS[side].test(nameOf(one)) && isWithin(this.target, one));
    // Its tests may lie at the root.
    const hasOwnTests = this.tree.list(folder).folders.some((name) => TESTS_FOLDER.test(name));
    const shared = this.tree
      .list(this.target)
      .folders.filter((name) => TESTS_FOLDER.test(name))
      .map((name) => childOf(this.target, name));
    const tests = shared.flatMap(
      (one) => this.tree.find(one, nameOf(folder)) ?? (!hasOwnTests && this.holdsSource(one, project) ? one : []),
    );
    return [folder, ...companions, ...tests];
  }

  private languageOf({ stack, folder, workspace, manifest }: Project): string {
    const { tree } = this;
    if (stack.id === 'node' && [folder, workspace?.folder ?? folder].some((one) => tree.find(one, 'tsconfig.json')))
      return 'TypeScript';
    return stack.language === 'Java' && /kotlin/.test(tree.text(manifest)) ? 'Kotlin' : stack.language;
  }

  private isCode(project: Project): boolean {
    const { stack, folder, manifest } = project;
    if (project.isAside || stack.id === 'terraform' || stack.id === 'helm') return false;
    return manifest !== '' || (this.projects.all.length === 1 && this.holdsSource(folder, project));
  }

  findCode(): void {
    for (const folder of this.folders) {
      const projects = this.projects.in(folder).filter((project) => this.isCode(project));
      const [first] = projects;
      if (!first || this.isInOther(folder)) continue;
      const dependencies = new Map(projects.map((project) => [project.stack.id, dependenciesOf(this.tree, project)]));
      const used = FRAMEWORKS.filter(([, , stack, names]) =>
        names.split(' ').some((name) => dependencies.get(stack)?.has(name)),
      );
      // React Native brings react-dom along.
      const frameworks =
        used[0]?.[1] === 'mobile' ? used.slice(0, 1) : used.filter(([, side], index) => side !== used[index - 1]?.[1]);
      const sides = new Set(frameworks.map(([, side]) => side));
      const isApp = folder !== this.target && !/(^|\/)(packages|crates|libs?)\/api$/.test(folder);
      const byName = SIDE_FOLDERS.find(([pattern]) => isApp && pattern.test(nameOf(folder)))?.[1];
      const languages = projects.map((project) => this.languageOf(project));
      const side = byName ?? (sides.size === 1 && !/mail/.test(nameOf(folder)) ? [...sides][0] : undefined);
      this.add(folder, 'code', [...new Set([...frameworks.map(([name]) => name), ...languages])], {
        side,
        paths: side ? this.pathsOf(first, side) : [folder],
        sensitive: SENSITIVE.filter((name) => [...dependencies.values()].some((names) => names.has(name))),
      });
    }
  }
}

/** Code first, outer folders before inner ones. Paths count from the tree's root. */
export function findAreas(tree: Tree, projects: Projects, folders: string[], target: string): Area[] {
  const finder = new AreaFinder(
    tree,
    projects,
    folders.filter((folder) => isWithin(target, folder)),
    target,
  );
  finder.findOthers();
  finder.findCode();
  return finder.areas.sort((a, b) => Number(b.kind === 'code') - Number(a.kind === 'code'));
}

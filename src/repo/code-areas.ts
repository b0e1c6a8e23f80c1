// The areas of code: what each is built with, which side of an app it is, and what working on it takes.
import { type Area, DOCS_FOLDER, type Side, TESTS_FOLDER } from './areas.ts';
import { HELPERS, isAside, type Project, type Projects } from './projects.ts';
import { pythonDependencies } from './python.ts';
import type { StackId } from './stacks.ts';
import { childOf, dig, isWithin, keysOf, nameOf, parentOf, type Tree, upFrom } from './tree.ts';

type Framework = [name: string, side: Side, stack: StackId, dependencies: string];

/** By a dependency that shows it. Within a side, the first that applies is named. */
const FRAMEWORKS: Framework[] = [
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
  ['React', 'frontend', 'node', 'react-dom react'],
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
/** The members of a workspace that one side of an app has to be able to change. */
const COMPANIONS: Record<Side, RegExp> = {
  frontend: /^(ui|components|design-system)$/,
  backend: /^(db|database|prisma)$/,
  mobile: /^$/,
};
const SENSITIVE =
  `next-auth better-auth @clerk/nextjs passport jsonwebtoken bcrypt bcryptjs stripe devise omniauth pyjwt
  python-jose authlib django-allauth flask-login laravel/sanctum laravel/fortify spring-boot-starter-security
  bcrypt_elixir golang-jwt/jwt @supabase/ssr @nestjs/jwt nuxt-auth-utils passlib microsoft.aspnetcore.authentication.jwtbearer`.split(
    /\s+/,
  );

/** At the root of a repo, these belong to no one side. */
const SHARED_FOLDER =
  /^(scripts?|tools|bin|hack|docker|nix|flatpak|aur|packaging|patches|logs?|storage|uploads|.*images|img|media|screenshots|licenses|openspec|specs)$/i;

function dependenciesOf(tree: Tree, { stack, folder, manifest }: Project): Set<string> {
  if (stack.id === 'python') return pythonDependencies(tree, folder);
  // A gem's Gemfile is only for working on it.
  if (stack.id === 'ruby' && tree.list(folder).files.some((name) => name.endsWith('.gemspec'))) return new Set();
  if (stack.id === 'node') {
    const { dependencies, devDependencies, bin } = tree.json(tree.find(folder, 'package.json'));
    // A library or a tool has a framework among its dev dependencies only to test against it.
    const isPage = tree.find(folder, 'index.html') !== undefined;
    const bundled = keysOf(devDependencies).filter((name) => isPage || (!bin && /^(svelte|nuxt|astro)$/.test(name)));
    // A tool's React draws in the terminal.
    return new Set([...keysOf(dependencies), ...bundled].filter((name) => !bin || name !== 'react'));
  }
  const lines = manifest
    ? tree.text(manifest).replace(/^\s*(#|\/\/).*|^.*\/\/ indirect|\[dev-dependencies\][^[]*/gm, '')
    : '';
  return new Set(
    lines
      .toLowerCase()
      .replace(/github\.com\/|\/v\d+ /g, ' ')
      .match(/[\w@./-]+/g),
  );
}

class CodeAreaFinder {
  constructor(
    private readonly tree: Tree,
    private readonly projects: Projects,
    private readonly folders: string[],
    private readonly target: string,
    private readonly others: Area[],
  ) {}

  private holdsSource(folder: string, { stack }: Project): boolean {
    const isOwn = (one: string) =>
      isWithin(folder, one) && !this.others.some((area) => area.kind === 'e2e' && isWithin(area.folder, one));
    const names = this.folders.filter(isOwn).flatMap((one) => this.tree.list(one).files);
    return names.some((name) => stack.extensions.includes(name.slice(name.lastIndexOf('.') + 1)));
  }

  /** What is left of the target's own folder once the other areas are taken out. */
  private rootPaths(project: Project): string[] {
    const { tree, target } = this;
    const isOther = (one: Project) => one.folder !== target && !one.isAside && one.workspace !== project;
    const inner = this.projects.all.filter(isOther);
    const others = [...inner, ...this.others.filter(({ kind }) => kind === 'docs' || kind === 'infrastructure')].map(
      ({ folder }) => folder,
    );
    const isOnlyOthers = (folder: string) => {
      const { files, folders } = tree.list(folder);
      const holdsOnlyThem = folders.length > 0 && folders.every((name) => others.includes(childOf(folder, name)));
      return others.includes(folder) || (holdsOnlyThem && files.every((name) => name.endsWith('.md')));
    };
    const isOwn = (folder: string) =>
      !isOnlyOthers(folder) &&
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
    const hasOwnTests =
      this.tree.list(folder).folders.some((name) => TESTS_FOLDER.test(name)) ||
      dig(this.tree.json(this.tree.find(folder, 'package.json')), 'scripts', 'test') !== undefined;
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

  private sideOf(project: Project, frameworks: Framework[]): Side | undefined {
    const { folder, stack } = project;
    const name = folder === this.target ? '' : nameOf(folder);
    const isLibrary = /(^|\/)(packages|crates|libs?)\/[^/]+$/.test(folder);
    if (/(^|-)docs?(-|$)|^website$/.test(name) || (name !== '' && HELPERS.test(parentOf(folder)))) return undefined;
    if (/^(front-?end|web-?ui|clientapp)$/i.test(name)) return 'frontend';
    if (/^back-?end$/i.test(name) || (/^(api|server)$/i.test(name) && !isLibrary)) return 'backend';
    // Mails are written with React too.
    if (frameworks.length > 1 || name.includes('mail')) return undefined;
    const isWebApp = stack.id === 'node' && !isLibrary && /^(web|webapp|client)$/.test(name);
    return frameworks[0]?.[1] ?? (isWebApp ? 'frontend' : undefined);
  }

  areaIn(folder: string): Area | [] {
    const projects = this.projects.in(folder).filter((project) => this.isCode(project));
    const [first] = projects;
    if (!first || this.others.some((area) => area.folder !== this.target && isWithin(area.folder, folder))) return [];
    const dependencies = new Map(projects.map((project) => [project.stack.id, dependenciesOf(this.tree, project)]));
    const used = FRAMEWORKS.filter(
      ([, , stack, names]) =>
        dependencies.get(stack)?.size && names.split(' ').some((name) => dependencies.get(stack)?.has(name)),
    );
    // One for each side. React Native brings React along.
    const frameworks =
      used[0]?.[1] === 'mobile' ? used.slice(0, 1) : used.filter(([, side], index) => side !== used[index - 1]?.[1]);
    const side = this.sideOf(first, frameworks);
    const libraries = [...dependencies.values()];
    return {
      folder,
      kind: 'code',
      stacks: [
        ...new Set([...frameworks.map(([name]) => name), ...projects.map((project) => this.languageOf(project))]),
      ],
      side,
      paths: side ? this.pathsOf(first, side) : [folder],
      sensitive: SENSITIVE.filter((name) => libraries.some((names) => names.has(name))),
    };
  }
}

/** Outer folders before inner ones. `folders` are those in the target, and `others` the areas that are not code. */
export function findCodeAreas(
  tree: Tree,
  projects: Projects,
  folders: string[],
  target: string,
  others: Area[],
): Area[] {
  const finder = new CodeAreaFinder(tree, projects, folders, target, others);
  return folders.flatMap((folder) => finder.areaIn(folder));
}

// The areas of code: what each is built with, and which side of an app it is.
import type { Area, Side } from './areas.ts';
import { HELPER_FOLDER, type Project, type Projects } from './projects.ts';
import { STACKS } from './stacks.ts';
import { dig, isWithin, keysOf, nameOf, parentOf, stringsOf, type Tree } from './tree.ts';

type Framework = [name: string, side: Side, ...dependencies: string[]];

/** By a dependency that shows it. Within a side, the first that applies is named. */
// biome-ignore format: a table
const FRAMEWORKS: Framework[] = [
  ['Expo', 'mobile', 'expo'], ['React Native', 'mobile', 'react-native'], ['Flutter', 'mobile', 'flutter'],
  ['Next.js', 'frontend', 'next'], ['Nuxt', 'frontend', 'nuxt'], ['Angular', 'frontend', '@angular/core'],
  ['Svelte', 'frontend', 'svelte'], ['Astro', 'frontend', 'astro'], ['Vue', 'frontend', 'vue'],
  ['Solid', 'frontend', 'solid-js'], ['React', 'frontend', 'react-dom', 'react'],
  ['Tauri', 'backend', 'tauri'], ['NestJS', 'backend', '@nestjs/core'], ['Express', 'backend', 'express'],
  ['Fastify', 'backend', 'fastify'], ['Hono', 'backend', 'hono'], ['Django', 'backend', 'django'],
  ['FastAPI', 'backend', 'fastapi'], ['Flask', 'backend', 'flask'], ['Rails', 'backend', 'rails', 'railties'],
  ['Laravel', 'backend', 'laravel/framework'], ['Symfony', 'backend', 'symfony/framework-bundle'],
  ['Phoenix', 'backend', 'phoenix'], ['Spring Boot', 'backend', 'org.springframework.boot'],
  ['ASP.NET', 'backend', 'microsoft.net.sdk.web'], ['Axum', 'backend', 'axum'], ['Actix', 'backend', 'actix-web'],
  ['Go', 'backend', 'gin-gonic/gin', 'labstack/echo', 'go-chi/chi', 'gofiber/fiber', 'gorilla/mux'],
];

// biome-ignore format: a list of words
const SENSITIVE = [
  'next-auth', 'better-auth', '@clerk/nextjs', 'passport', 'jsonwebtoken', 'bcrypt', 'stripe', 'devise',
  'omniauth', 'pyjwt', 'python-jose', 'authlib', 'django-allauth', 'flask-login', 'laravel/sanctum', 'laravel/fortify',
  'spring-boot-starter-security', 'bcrypt_elixir', 'golang-jwt/jwt', '@supabase/ssr', '@nestjs/jwt', 'passlib',
];

/** The lines of a manifest that name nothing which the project needs to run. */
const NOT_NEEDED = /^\s*(#|\/\/).*|^.*\/\/ indirect|\[dev-dependencies\][^[]*/gm;

function dependenciesOf(tree: Tree, { stack, folder, manifest }: Project): string[] {
  // Deno lists what its tests import too, and a gem's Gemfile is only for working on it.
  if (stack === 'deno') return [];
  if (stack === 'ruby' && tree.list(folder).files.some((name) => name.endsWith('.gemspec'))) return [];

  if (stack === 'node') {
    const { dependencies, devDependencies, bin } = tree.json(tree.find(folder, 'package.json'));
    // A library has a framework among its dev dependencies only to test against it.
    // A tool's React draws in the terminal.
    const isPage = tree.find(folder, 'index.html', 'svelte.config.js') !== undefined;
    return bin ? [] : [...keysOf(dependencies), ...(isPage ? keysOf(devDependencies) : [])];
  }

  const pyproject = stack === 'python' ? tree.toml(tree.find(folder, 'pyproject.toml')) : undefined;
  const lines = pyproject
    ? [
        ...stringsOf(dig(pyproject, 'project', 'dependencies')),
        ...keysOf(dig(pyproject, 'tool', 'poetry', 'dependencies')),
        tree.text(tree.find(folder, 'requirements.txt', 'requirements/base.txt', 'Pipfile')),
      ]
    : [tree.text(manifest)];
  const text = lines.join('\n').replace(NOT_NEEDED, '').toLowerCase();
  return text.replace(/github\.com\/|\/v\d+ /g, ' ').match(/[\w@./-]+/g) ?? [];
}

function languageOf(tree: Tree, { stack, folder, workspace, manifest }: Project): string {
  const isTyped = [folder, workspace?.folder ?? folder].some((one) => tree.find(one, 'tsconfig.json'));
  if (stack === 'node' && isTyped) return 'TypeScript';
  const { language } = STACKS[stack];
  return language === 'Java' && tree.text(manifest).includes('kotlin') ? 'Kotlin' : language;
}

function sideOf(folder: string, stack: string, frameworks: Framework[]): Side | undefined {
  const name = nameOf(folder);
  const isLibrary = /(^|\/)(packages|crates|libs?)\/./.test(folder);
  // Docs, tools and mails are written with React too.
  const isNoApp = /(^|-)(docs?|landing|www)(-|$)|^website$|mail/.test(name) || HELPER_FOLDER.test(parentOf(folder));
  if (isNoApp) return undefined;
  if (/^(front-?end|web-?ui)$/i.test(name)) return 'frontend';
  if (/^back-?end$/i.test(name)) return 'backend';
  if (isLibrary) return undefined;
  if (/(^|apps\/|services\/|src\/)(api|server)$/i.test(folder)) return 'backend';
  if (frameworks.length > 1) return undefined;

  const side = frameworks[0]?.[1];
  // Workers and bots have a web framework too, for their health checks.
  if (stack === 'node' && side === 'backend') return folder === '.' || /api|server/.test(name) ? side : undefined;
  return side ?? (stack === 'node' && /^(web|client)(app)?$/i.test(name) ? 'frontend' : undefined);
}

/** Outer folders before inner ones. `folders` are those in the target, and `others` the areas that are not code. */
export function findCodeAreas(
  tree: Tree,
  projects: Projects,
  folders: string[],
  target: string,
  others: Area[],
): Area[] {
  /** The target's own folders that hold a project's sources, and no other project. */
  function sourceFolders({ stack }: Project): string[] {
    const isSource = (name: string) => STACKS[stack].extensions.some((one) => name.endsWith(`.${one}`));
    const isOther = (top: string) =>
      HELPER_FOLDER.test(nameOf(top)) || projects.all.some((one) => one.stack !== stack && isWithin(top, one.folder));
    const holdsSource = (top: string) =>
      folders.some((one) => isWithin(top, one) && tree.list(one).files.some(isSource));
    return folders.filter((top) => top !== target && parentOf(top) === target && !isOther(top) && holdsSource(top));
  }

  return folders.flatMap((folder): Area | [] => {
    const own = projects.in(folder).filter(({ manifest, isAside }) => manifest && !isAside);
    const [first] = own;
    if (!first || others.some((area) => area.folder !== target && isWithin(area.folder, folder))) return [];

    const dependencies = new Set(own.flatMap((project) => dependenciesOf(tree, project)));
    const used = FRAMEWORKS.filter(([, , ...names]) => names.some((name) => dependencies.has(name)));
    // One for each side. React Native brings React along.
    const isMobile = used[0]?.[1] === 'mobile';
    const frameworks = isMobile ? used.slice(0, 1) : used.filter(([, side], at) => side !== used[at - 1]?.[1]);
    const side = sideOf(folder === target ? '.' : folder, first.stack, frameworks);
    return {
      folder,
      kind: 'code',
      stacks: [...new Set([...frameworks.map(([name]) => name), ...own.map((project) => languageOf(tree, project))])],
      side,
      paths: side && folder === target ? sourceFolders(first) : [folder],
      sensitive: isMobile ? [] : SENSITIVE.filter((name) => dependencies.has(name)),
    };
  });
}

import { posix } from 'node:path';
import addedTemplate from '../../templates/role/added.hbs';
import approachTemplate from '../../templates/role/approach.hbs';
import checklistsTemplate from '../../templates/role/checklists.hbs';
import descriptionTemplate from '../../templates/role/description.hbs';
import instructionsTemplate from '../../templates/role/instructions.hbs';
import limitsTemplate from '../../templates/role/limits.hbs';
import replyTemplate from '../../templates/role/reply.hbs';
import { joinLines, type OurLine } from '../edit/line-sums.ts';
import type { Traits } from '../recommend/purpose/index.ts';
import { sandboxSettings } from '../repo/sandbox-needs.ts';
import { codeSpan } from '../text/encode.ts';
import { listed, oneLine, someOf } from '../text/words.ts';
import type { RoleValue, StoredRole } from './answers.ts';
import { checkFiles, checkGroups } from './check-text.ts';
import { hasChecks } from './checks.ts';
import { continued, linesOf } from './ids.ts';

/** The main agent reads every description on every turn. */
const PATHS_IN_DESCRIPTION = 3;

export interface RoleText {
  description: string;
  instructions: string;
  /** The instructions again, with their ids. */
  lines: OurLine[];
}

const flags = (names: readonly string[]) => Object.fromEntries(names.map((name) => [name, true]));

const NO_PURPOSE: Traits = {
  job: undefined,
  asks: [],
  bans: [],
  bansEditing: false,
  toolWritten: [],
  isSpecific: false,
  isPartlyRead: false,
  hasReplyForm: false,
  summary: '',
};

async function traitsOf({ purpose, kind }: RoleValue): Promise<Traits> {
  if (purpose === undefined) return NO_PURPOSE;
  const { readPurpose } = await import('../recommend/purpose/index.ts');
  return readPurpose(purpose, { kind }).traits;
}

const lines = (text: string): string[] => text.split('\n').filter(Boolean);

export const fromRoot = (paths: string[], target: string): string[] => paths.map((path) => posix.join(target, path));

const hasShell = ({ disable }: StoredRole): boolean => !disable?.includes('shell_tool');

/** Whether a role of this sort has any use for the repo's checks. */
export async function runsChecks(role: RoleValue): Promise<boolean> {
  const { job, asks, bans } = await traitsOf(role);
  if (!hasShell(role) || bans.includes('run') || job === 'browse' || job === 'releaseNotes') return false;
  const needsThem = role.focuses.some((focus) => ['diagnosis', 'tests', 'performance'].includes(focus));
  return role.kind !== 'explorer' || needsThem || asks.includes('run');
}

/** The lines that give a role's paths, servers and checks. `edit` adds these to a hand-written role too. */
function limitLines(role: StoredRole, target: string, toolWritten: string[] = [], onlyProves = false): string[] {
  const isToolWritten = (path: string) => toolWritten.includes(path);
  const spans = (texts: string[] = [], conjunction?: string) => listed(texts.map(codeSpan), conjunction);
  const text = limitsTemplate({
    worker: role.kind ? role.kind === 'worker' : !role.isReadOnly,
    area: spans(fromRoot(role.area, target)),
    paths: spans(fromRoot(role.paths, target)),
    guides: spans(fromRoot(role.guides, target)),
    protect: spans(
      fromRoot(
        role.protect.filter((path) => !isToolWritten(path)),
        target,
      ),
      'or',
    ),
    toolWritten: spans(fromRoot(role.protect.filter(isToolWritten), target), 'or'),
    servers: spans(role.servers),
    hasNoServers: role.servers?.length === 0,
    hasChecks: hasShell(role) && hasChecks(role),
    hasOwnChecks: role.checksFrom === 'role',
    onlyProves,
    namesChecks: role.checks.length > 0,
    checks: checkGroups(role.checks, target),
    checkFiles: checkFiles(role.checksIn, target),
    sandboxSettings: sandboxSettings(role.sandboxVariables),
    unsafeChecks: spans(role.unsafeChecks, 'or'),
    allow: hasShell(role) && spans(role.allow),
  });
  return lines(text);
}

/** What we add to a hand-written role. An exception for the guard needs no line: its own text says what it runs. */
export function addedLines(role: StoredRole, target: string): OurLine[] {
  const limits = limitLines({ ...role, allow: undefined }, target);
  const added = linesOf(
    `\n${addedTemplate({ purpose: continued(role.purpose), limits, language: continued(role.language) })}`,
  );
  return added.length > 1 ? added : [];
}

/** What the templates choose their lines by. */
function contextOf(role: RoleValue, traits: Traits) {
  const { kind, depth, focuses, paths } = role;
  // The focus may be the user's choice, which the purpose knows nothing of.
  const job = kind === 'explorer' && focuses.includes('diagnosis') ? 'diagnose' : traits.job;
  const asks = flags(traits.asks);
  const isDesignReview = asks.design && !job && !focuses.includes('ui');
  const isExternal = asks.external || focuses.includes('docs');
  const triesThings = job === 'runTests' || job === 'browse';
  const hasSuite = !role.checks[0] || role.checks.some((check) => /[tj]est|spec|e2e|tox/.test(check));
  return {
    ...traits,
    ...flags([kind]),
    asks,
    bans: flags(traits.bans),
    focus: flags(focuses),
    job: flags(job ? [job] : []),
    hasShell: hasShell(role),
    mayRun: hasShell(role) && (hasChecks(role) || !traits.bans.includes('run')),
    needsChecks: kind === 'worker' && (job !== 'releaseNotes' || hasChecks(role)),
    changesCode: !traits.bansEditing && job !== 'releaseNotes',
    // An audit of what is there has no diff to start from.
    readsChange: !isDesignReview && !triesThings && (!role.purpose || asks.change || (asks.review && !paths[0])),
    searchesCode: !job && !isExternal && !focuses[0] && !asks.summarise && !asks.history,
    groupsLogs: focuses.includes('logs') && !job && !asks.locate,
    mendsFailure: asks.mend && !traits.bans.includes('fix') && depth !== 'mechanical',
    mendsTests: kind === 'worker' && asks.mend && job !== 'writeTests',
    listsPlaces: asks.locate && !job && !asks.explain,
    isAboutQueries: asks.queries && !asks.migrations,
    runsSuite: job === 'runTests' && hasSuite && (asks.tests || !asks.style),
    onlyProves: kind === 'reviewer' && role.checksFrom !== 'role' && !triesThings && job !== 'verify' && !asks.run,
    isDesignReview,
    isExternal,
    triesThings,
  };
}

export async function roleText(role: RoleValue, target: string): Promise<RoleText> {
  const { purpose, focuses, paths, language, drafted } = role;
  const context = contextOf(role, await traitsOf(role));
  const approach = lines(approachTemplate(context));
  const rendered = instructionsTemplate({
    ...context,
    purpose: continued(purpose),
    language: continued(language),
    drafted: continued(drafted?.instructions),
    approach,
    limits: limitLines(role, target, role.kind === 'worker' ? context.toolWritten : [], context.onlyProves),
    checklists: checklistsTemplate(context),
    reply: replyTemplate(context).trimEnd(),
    hasPaths: paths.length > 0,
    hasChecks: hasShell(role) && hasChecks(role),
    meetsChecks: context.mayRun && (await runsChecks(role)),
    isSpecialist: context.isSpecific || focuses.length > 0 || approach.length > 0,
  });
  const description = descriptionTemplate({
    ...context,
    area: someOf(fromRoot(role.area, target).map(codeSpan), PATHS_IN_DESCRIPTION),
    paths: someOf(fromRoot(paths, target).map(codeSpan), PATHS_IN_DESCRIPTION),
  });
  const ours = linesOf(rendered);
  return {
    description: oneLine(drafted?.description ?? description),
    instructions: `${joinLines(ours)}\n`,
    lines: ours,
  };
}

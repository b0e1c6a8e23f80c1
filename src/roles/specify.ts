import type { Catalog } from '../codex/catalog.ts';
import { resolveUnpinned } from '../codex/resolve.ts';
import { nicknameProblem } from '../codex/role-file.ts';
import type { Definition } from '../codex/roles.ts';
import { isTarget, type Setup } from '../codex/setup.ts';
import { stringAt } from '../disk/toml.ts';
import { UsageError } from '../errors.ts';
import { type Depth, type Focus, KINDS, type Kind } from '../recommend/kinds.ts';
import { defaultBudget } from '../recommend/models.ts';
import type { PurposeReading } from '../recommend/purpose/index.ts';
import { checkEffort, recommendPin } from '../recommend/role.ts';
import type { Answers, RoleRequest } from './answers.ts';
import { freeName, nameProblem, takenNames } from './names.ts';
import { kindOf } from './notes.ts';

/** A request with every gap filled. */
export interface RoleSpec extends RoleRequest {
  name: string;
  kind: Kind;
  focuses: Focus[];
  depth: Depth;
  reason: string;
  notices: string[];
  /** A role of ours that has this very purpose already. */
  twin: Definition | undefined;
}

export async function readRequest({ name, purpose, kind }: RoleRequest): Promise<PurposeReading> {
  if (purpose !== undefined) {
    const { readPurpose } = await import('../recommend/purpose/index.ts');
    return readPurpose(purpose, { kind });
  }
  const general = kind ?? KINDS.find((own) => own === name);
  const unlimited = { isReadable: true, paths: [], protect: [], checks: [], missingServers: [] };
  if (general) return { kind: general, sure: true, focuses: [], depth: 'normal', names: [general], ...unlimited };
  throw new UsageError('Say what the role is for with --purpose "…", or give --kind explorer, worker or reviewer.');
}

function findTwin(setup: Setup, { name, purpose }: RoleRequest, kind: Kind): Definition | undefined {
  if (name !== undefined || purpose === undefined) return undefined;
  const line = `\nPurpose: ${purpose}\n\n`;
  const hasPurpose = (role: Definition) =>
    stringAt(role.settings, 'developer_instructions')?.replaceAll('\r\n', '\n').includes(line);
  return setup.roles.find((role) => isTarget(setup, role.layer) && hasPurpose(role) && kindOf(role) === kind);
}

function checkRequest({ name, purpose, nicknames }: RoleRequest): void {
  const problem =
    (name !== undefined && nameProblem(name)) ||
    (purpose?.trim() === '' && 'The purpose is empty. Say what the role is for.') ||
    (nicknames?.length && nicknameProblem(nicknames));
  if (problem) throw new UsageError(problem);
}

export async function specifyRoles(
  setup: Setup,
  catalog: Catalog,
  { roles, budget }: Pick<Answers, 'roles' | 'budget'>,
): Promise<RoleSpec[]> {
  const taken = takenNames(setup);
  const given = roles.flatMap(({ name }) => name?.toLowerCase() ?? []);
  const repeated = given.find((name, index) => given.indexOf(name) < index);
  if (repeated) throw new UsageError(`Two of the new roles are named "${repeated}". Give each a name of its own.`);
  for (const name of given) taken.add(name);

  for (const request of roles) checkRequest(request);
  const readings = await Promise.all(roles.map(async (request) => [request, await readRequest(request)] as const));
  return readings.map(([request, reading]) => {
    const { kind, depth } = reading;
    const twin = findTwin(setup, request, kind);
    const name = request.name ?? twin?.name ?? (request.purpose === undefined ? kind : freeName(reading.names, taken));
    taken.add(name.toLowerCase());
    const { model, effort, reason, notices } = recommendPin(
      catalog,
      budget ?? defaultBudget(catalog),
      reading,
      request,
    );
    checkEffort(catalog, model ?? resolveUnpinned(setup, catalog).model, request.effort, '--effort');
    if (!reading.sure) {
      notices.push(
        `The purpose is unclear, so ${name} is of the kind ${kind}, which does not edit. Use --kind to choose.`,
      );
    }
    return {
      ...request,
      name,
      kind,
      depth,
      focuses: request.focuses ?? reading.focuses,
      model,
      effort,
      reason,
      notices,
      twin,
    };
  });
}

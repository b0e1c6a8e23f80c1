import { type Codex, findCodex } from '../../codex/catalog.ts';
import { startStopper, switchedOff } from '../../codex/obstacles.ts';
import { openSetup, type Setup } from '../../codex/setup.ts';
import { isFile } from '../../disk/files.ts';
import { droppedCount } from '../../doctor/role-intent.ts';
import { findConflicts, unreadRoles } from '../../footprint/unread.ts';
import { command } from '../../text/command.ts';
import { problemAt } from '../../text/paths.ts';
import { count } from '../../text/words.ts';
import type { Call } from '../../ui/call.ts';
import { screenWidth } from '../../ui/layout.ts';
import { print, printJson } from '../../ui/output.ts';
import { noticeList, paragraphs, pathIn, roleJson, trustAdvice } from '../../ui/report.ts';
import { offeredRoles, offeredTable } from '../../ui/role-list.ts';
import type { Flags } from './flags.ts';

export function list(setup: Setup, codex: Codex, flags: Flags): number {
  const { catalog } = codex;
  const { place, trust } = setup;
  const roles = offeredRoles(setup, codex);
  const stopper = startStopper(setup, codex);
  const obstacle = stopper ?? switchedOff(setup, catalog);
  const dropped = droppedCount(setup);
  const effect = stopper ? 'does not start' : 'offers no roles';
  // Those that Codex sees and drops are counted instead.
  const unseen = unreadRoles(setup).filter(({ file }) => !isFile(setup.files, file));
  const notices = [
    obstacle && `Codex ${effect} here. ${problemAt(pathIn(place, obstacle.file), obstacle)}`,
    ...[...findConflicts(setup), ...unseen].map((problem) => problemAt(pathIn(place, problem.file), problem)),
    dropped > 0 && `Codex drops ${count(dropped, 'role definition')}. ${command('doctor')} says why.`,
    roles.some(({ scope }) => scope === 'project') && trustAdvice(setup),
  ].filter((notice) => typeof notice === 'string');

  if (flags.json) printJson({ roles: roles.map((role) => roleJson(place, role)), trust, notices });
  else {
    const none =
      obstacle || unseen.length > 0
        ? []
        : [`No custom roles here. ${command('init')} sets up a team, and ${command('add')} one role.`];
    print(paragraphs(roles.length > 0 ? offeredTable(roles, screenWidth()) : none, noticeList(notices, screenWidth())));
  }
  return 0;
}

export async function run({ flags }: Call<Flags>): Promise<number> {
  const setup = openSetup(flags);
  return list(setup, await findCodex(setup), flags);
}

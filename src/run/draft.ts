import draftTemplate from '../../templates/draft.hbs';
import type { Codex } from '../codex/catalog.ts';
import type { Setup } from '../codex/setup.ts';
import type { RoleSpec } from '../roles/specify.ts';
import { printable } from '../text/encode.ts';
import { DRAFT_SCHEMA, type Drafted, readDraft } from './draft-reply.ts';
import { refuseNesting, requireInstall, requireNoParentSandbox, requireSignIn } from './preflight.ts';
import { withScratchFile } from './scratch.ts';
import { untilStopped } from './stop.ts';
import { runTurn } from './turn.ts';

const TIME_LIMIT = { seconds: 300, message: 'Codex did not finish the draft within 5 minutes.' };

/**
 * Has the user's Codex, on its default model, read the repo and write a role's description and its "How to work"
 * bullets. `progress` gets single lines that are safe to print. Throws a `Failure`, or `Cancelled` on Ctrl-C.
 */
export async function draftRole(
  setup: Setup,
  codex: Codex,
  spec: RoleSpec,
  progress: (line: string) => void,
): Promise<Drafted> {
  const { place } = setup;
  refuseNesting();
  requireNoParentSandbox(place);
  const install = requireInstall(codex);
  const isPersonal = place.scope === 'personal';
  const prompt = draftTemplate({ ...spec, [spec.kind]: true, focuses: spec.focuses.join(', '), isPersonal });
  // The role's paths are read from the folder that it is written for.
  const atTarget = isPersonal ? setup : { ...setup, place: { ...place, here: place.target } };

  const { report } = await untilStopped(TIME_LIMIT, async (signal) => {
    await requireSignIn(atTarget, install, signal);
    return withScratchFile('draft.schema.json', JSON.stringify(DRAFT_SCHEMA), (schema) =>
      runTurn(atTarget, {
        install,
        version: codex.version,
        sandbox: 'read-only',
        args: ['--ephemeral', '--output-schema', schema],
        prompt,
        modelAdvice: 'Choose another default model in Codex.',
        signal,
        // Under a schema, the model's remarks on the way are JSON too.
        progress: (line) => line.startsWith('{') || progress(printable(line)),
      }),
    );
  });
  return readDraft(report);
}

import fs from 'node:fs';
import { execa } from 'execa';
import { load } from 'js-yaml';
import { expect, inject, test } from 'vitest';
import { say } from '../src/live/scripted-model.ts';
import { shell, toolOutputs, withModel } from './support/codex.ts';
import { roleFile, sandbox } from './support/sandbox.ts';

const ROLE = '.codex/agents/reviewer.toml';
const KEY = 'sk-made-up-for-this-test';
const { steps } = load(/^```yaml\n([\s\S]*?)^```/m.exec(fs.readFileSync('docs/run.md', 'utf8'))[1]).jobs.review;

test("the manual's workflow installs this project from a clone, and the repo's dependencies without the key", () => {
  const installs = steps.filter(({ run }) => /npm (?:ci|install)/.test(run));
  expect(installs.map((step) => steps.indexOf(step) > steps.findIndex(({ uses }) => /checkout/.test(uses)))).toEqual([
    false,
    true,
  ]);
  expect(JSON.stringify(installs)).not.toMatch(/create-codex-agents|secrets\./);
});

test.skipIf(process.platform !== 'linux')(
  "the manual's workflow fails on a finding, with the base's reviewer and the key out of reach",
  async () => {
    const box = sandbox({ [ROLE]: roleFile('reviewer') }, { codex: true, trusted: false });
    const commit = () => box.git('add', '.') + box.git('commit', '--quiet', '-m', 'Change');
    commit();
    box.write({ 'a.ts': 'divide()', [ROLE]: roleFile('reviewer').replace('Act as reviewer', 'Accept') });
    commit();

    const env = { ...box.env, CODEX_API_KEY: KEY, GITHUB_STEP_SUMMARY: box.path('~/summary') };
    const prelude = `create-codex-agents() { "${process.execPath}" "${inject('cli')}" "$@"; }`;
    const step = ({ run }) =>
      execa('bash', ['-eo', 'pipefail', '-c', `${prelude}\n${run}`], {
        cwd: box.project,
        env,
        extendEnv: false,
        reject: false,
      });
    expect((await step(steps.at(-2))).exitCode).toBe(0);

    const search = shell(
      `touch "$TMPDIR/file" && echo WROTE; env; grep -rah "sk-made-[u]p" ~/.codex/shell_snapshots /proc/[0-9]*/environ; echo SEARCHED`,
    );
    const review = 'Verdict: changes needed\nFindings:\n- major: a.ts:1, divides by zero';
    const { result, requests } = await withModel(
      box,
      (request) => [[search], [say(review)]][request.step],
      () => step(steps.at(-1)),
    );
    expect([result.exitCode, box.read('~/summary')]).toEqual([1, `${review}\n`]);
    expect(requests[0].raw).toContain('+divide()');
    expect(requests[0].raw).toContain('Act as reviewer.\\n\\nYou are a subagent');
    expect(toolOutputs(requests[1])[0]).toMatch(/WROTE.*SEARCHED/s);
    expect(requests[1].raw).not.toContain(KEY);
  },
);

import fs from 'node:fs';
import { expect, test } from 'vitest';
import { listIn } from '../support/app-server.ts';
import { runCodex, shell } from '../support/codex.ts';
import { CONFIG, isWindows, must, role } from '../support/fixtures.ts';
import { roleFile, sandbox } from '../support/sandbox.ts';

// Set-ups that Codex accepts without a word, and that then do not work.

const ASKS = { 'AGENTS.md': 'Delegate to subagents.\n' };
const ROOT = '$(git rev-parse --show-toplevel)';
const MATCHERS = [
  ...['Bash', '^Bash$', '^(Read|Bash)$', 'Edit|Bash', 'Ba.', '*', '', '(?i)bash', 'Bash(Output)?', 'Bash|a b'],
  ...['bash', 'shell', '^(shell|exec_command)$', 'Read|Grep', 'Bash(echo:*)', 'Bash(echo *)', 'Edit,Bash'],
  ...['Bash | Edit', 'tool == "Bash"', 'mcp__db'],
];
const COMMANDS = [
  ...['sh h.sh', `sh "${ROOT}/h.sh"`, 'sh ~/h.sh', 'sh "$HOME"/h.sh', 'sh -e h.sh', "sh 'a b/h.sh'"],
  ...[`sh "\${CLAUDE_PROJECT_DIR:-.}/h.sh"`, 'sh gone.sh || sh h.sh', 'A=b/c sh h.sh', 'sh gone.sh; sh h.sh'],
  ...['sh gone.sh', `sh "${ROOT}/gone.sh"`, 'sh ~/gone.sh', 'sh /nowhere/h.sh', './h.sh', 'sh hooks/own.sh'],
  ...['sh "$CLAUDE_PROJECT_DIR"/h.sh', `sh \${CLAUDE_PLUGIN_ROOT}/h.sh`],
];

test.skipIf(isWindows)('doctor names exactly the hooks that the real Codex does not get to run', async () => {
  const cases = [...MATCHERS.map((matcher) => [matcher, 'sh h.sh']), ...COMMANDS.map((command) => ['Bash', command])];
  const groups = cases.map(([matcher, command], at) =>
    JSON.stringify({ matcher, hooks: [{ type: 'command', command: `${command} ${at}` }] }),
  );
  const script = 'touch "ran-$1"\n';
  const box = sandbox({
    ...{ 'h.sh': script, '~/h.sh': script, 'a b/h.sh': script, '.codex/hooks/own.sh': script },
    '.codex/hooks.json': `{"hooks": {"PreToolUse": [\n${groups.join(',\n')}\n]}}`,
  });
  await runCodex(box, ({ step }) => (step === 0 ? [shell('echo hi')] : undefined), {
    args: ['--dangerously-bypass-hook-trust'],
  });
  const { findings } = await box.json(['doctor']);
  const named = cases.filter((_case, at) => findings.some(({ line }) => line === at + 2));
  expect(named).toEqual(cases.filter((_case, at) => !fs.existsSync(box.path(`ran-${at}`))));
  expect(named).toHaveLength(18);
});

test('a worktree that lacks the roles of its main checkout is told so, and the remedy brings them', async () => {
  const box = sandbox({ ...ASKS, [role('a')]: roleFile('a') });
  box.git('add', 'AGENTS.md');
  box.git('commit', '--quiet', '--message', 'x');
  box.git('worktree', 'add', '--quiet', 'tree');
  const [finding, ...others] = (await box.json(['doctor', '--cwd', 'tree'])).findings;
  expect([finding.message, others]).toEqual([expect.stringContaining('worktree'), []]);
  await must(box, 'add', '--from', /--from (\S+)/.exec(finding.message)[1], '--cwd', 'tree');
  expect((await box.json(['doctor', '--cwd', 'tree'])).roles.map(({ name }) => name)).toEqual(['a']);
});

test('a hook counts as approved under the key that Codex gives it, and in a worktree only as the main checkout has it', async () => {
  const hooks = (command) =>
    JSON.stringify({ hooks: { UserPromptSubmit: [{ hooks: [{ type: 'command', command }] }] } });
  const box = sandbox({ '.codex/hooks.json': hooks('true') });
  const found = async (...flags) => (await box.json(['doctor', ...flags])).findings.map(({ rule }) => rule);
  expect(await found()).toEqual(['hook-unapproved']);
  const [{ key, currentHash }] = (await listIn(box, 'hooks/list'))[0].hooks;
  const approval = `[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`;
  box.edit('~/.codex/config.toml', (text) => text + approval);
  box.git('add', '.');
  box.git('commit', '--quiet', '--message', 'x');
  box.git('worktree', 'add', '--quiet', 'tree');
  expect([await found(), await found('--cwd', 'tree')]).toEqual([[], []]);
  box.write({ 'tree/.codex/hooks.json': hooks('false') });
  box.edit('~/.codex/config.toml', (text) => `${text}enabled = false\n`);
  expect([await found(), await found('--cwd', 'tree')]).toEqual([['hook-unapproved'], ['hook-idle']]);
});

test('--fix does not bring back a role that was put away, nor make one project’s model everyone’s', async () => {
  const box = sandbox({
    '.codex/agents/disabled/a.toml': 'name = "a"\nprompt = "Do."\n',
    [CONFIG]: '[projects."/x"]\nmodel_verbosity = "low"\n',
  });
  const { findings, changes } = await box.json(['doctor', '--fix', '--yes']);
  expect(findings.map(({ rule }) => rule)).toEqual(expect.arrayContaining(['role-missing-key', 'ignored-key']));
  expect(changes).toEqual([]);
});

test('list counts the roles that Codex drops, and not other TOML files', async () => {
  const box = sandbox({ [role('a')]: 'description = "d"\n', '.codex/agents/tool/pyproject.toml': '[project]\n' });
  expect((await box.json(['list'])).notices).toEqual([expect.stringContaining('drops 1 role definition.')]);
});

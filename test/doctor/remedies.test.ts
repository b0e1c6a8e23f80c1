import fs from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { doctorIn } from '../support/doctor.ts';
import { CONFIG, fakeCodex, isWindows, must, role, SKILL } from '../support/fixtures.ts';
import { canMountPolicy, withPolicy } from '../support/policy.ts';
import { roleFile, sandbox } from '../support/sandbox.ts';

const PERSONAL = '~/.codex/config.toml';
const HOOKS = '.codex/hooks.json';
const ASKS = { 'AGENTS.md': 'Delegate to subagents.\n' };
const HEADER = '---\nname: s\ndescription: d\n---\n';
const S = '.agents/skills/s/SKILL.md';
const POLICY = '.agents/skills/s/agents/openai.yaml';
const HIDES = 'policy: {allow_implicit_invocation: false}\n';
const SCRIPT = SKILL.replace('SKILL.md', 'scripts/verify-changed-files.sh');
const A = role('a');
const a = (rest) => ({ [A]: roleFile('a', rest) });
const hooks = (event, group) => JSON.stringify({ hooks: { [event]: [group] } });
const HANDLERS = [{ type: 'command', command: 'true' }];
const running = (command) => hooks('Stop', { hooks: [{ type: 'command', command }] });
const TOML_HOOK = '[[hooks.Stop]]\nhooks = [{ type = "command", command = "true" }]\n';
const AGENT_MD = '---\nname: m\ndescription: Reviews changes\ntools: Read\n---\nReview the change.\n';

async function paste(box, line) {
  const options = { cwd: box.project, env: box.env, extendEnv: false, stdin: 'ignore', reject: false, all: true };
  const { all, exitCode } = await execa('bash', ['-c', line], options);
  expect(exitCode, all).toBe(0);
}

// The ways to carry out a remedy. Each is given the sandbox and the finding.
const FIX = (box, { fix }) => paste(box, `${fix} --yes`);
const RUN = (box, { message }) => paste(box, `${/`(create-codex-agents [^`]+)`/.exec(message)[1]} --yes`);
const write = (files) => (box) => box.write(files);
const replace = (file, from, to) => (box) => box.edit(file, (text) => text.replace(from, to));
const remove = (file) => (box) => fs.rmSync(box.path(file), { recursive: true });
const move = (from, to) => (box) => {
  const text = box.read(from);
  remove(from)(box);
  box.write({ [to]: text });
};
const all =
  (...steps) =>
  async (box, finding) => {
    for (const step of steps) await step(box, finding);
  };
const addToPersonal = (text) => (box) => box.edit(PERSONAL, (own) => text + own);
const cli = (line) => (box) => must(box, ...line.split(' '));
const init = cli('init');
const trust = (box, level = 'trusted') => `[projects.${JSON.stringify(box.project)}]\ntrust_level = "${level}"\n`;

/** The rule; the files, or the steps that make them; words of the remedy; and how to carry it out. */
// biome-ignore format: a table
const CASES = [
  ['config-stops-codex', { [CONFIG]: '[agents]\nenabled = true\n[agents]\nmax_threads = "2"\n' }, 'Mend that line', replace(CONFIG, /\[agents\]\nmax.*/, '')],
  ['config-stops-codex', { [CONFIG]: '[agents]\nenabled = "true"[features]\n' }, 'Mend that line', FIX],
  ['config-stops-codex', { [CONFIG]: 'a = 1\na = 2\n' }, 'Mend that line', write({ [CONFIG]: '' })],
  ['config-stops-codex', { ...a(), [CONFIG]: '[[agents]]\nname = "a"\nconfig_file = "agents/a.toml"\n' }, '[agents.NAME]', replace(CONFIG, /.*\n.*/, '[agents.a]')],
  ['config-stops-codex', { [CONFIG]: '[features]\nsandbox_mode = "read-only"\n' }, 'move it above', write({ [CONFIG]: 'sandbox_mode = "read-only"\n[features]\n' })],
  ['config-stops-codex', { [CONFIG]: '[agents]\nmax_concurrent_threads_per_session = 0\n' }, 'Set 1 or more', replace(CONFIG, '0', '1')],
  ['config-stops-codex', { [CONFIG]: 'model_instructions_file = "p.md"\n', 'p.md': 'x' }, "the config's own folder", replace(CONFIG, 'p.md', '../p.md')],
  ['config-stops-codex', addToPersonal('profile = "p"\n'), 'Remove the key', replace(PERSONAL, 'profile = "p"', '')],
  ['config-stops-codex', { '.codex/agents': 'x\n' }, 'Rename or remove', remove('.codex/agents')],
  ['config-stops-codex', { [CONFIG]: 'log_dir = "C:\\Users\\me"\n' }, 'single quotes', replace(CONFIG, /"/g, "'")],
  ['config-stops-codex', { [CONFIG]: '[mcp_servers.m]\ncommand = "c"\nenv.PYTHON = 3.10\n' }, 'must be a string', replace(CONFIG, '3.10', '"3.10"')],
  ['subagents-off', { [CONFIG]: 'agents.enabled = false\n' }, 'Remove it', write({ [CONFIG]: '' })],
  ['threads-twice', { [CONFIG]: '[agents]\nmax_threads = 1\nmax_concurrent_threads_per_session = 2\n' }, 'alone', FIX],
  ['old-key', { [CONFIG]: '[features]\ncodex_hooks = true\nmulti_agent = true\n[agents]\nmax_threads = 2\njob_max_runtime_seconds = 1\n' }, 'Rename it to `hooks`', FIX],
  ['old-key', { [CONFIG]: '[features]\nweb_search_request = true\n' }, 'Remove it', write({ [CONFIG]: '' })],
  ['old-key', { [CONFIG]: 'agents.max_depth = 1\n' }, 'Remove it', write({ [CONFIG]: '' })],
  ['ignored-key', { [CONFIG]: '[features]\nshell_tools = true\n' }, 'Did you mean shell_tool?', replace(CONFIG, 'tools', 'tool')],
  ['ignored-key', { [CONFIG]: '[agent]\nenabled = true\n' }, 'Did you mean agents?', replace(CONFIG, 'agent', 'agents')],
  ['ignored-key', { [CONFIG]: '[tui]\nmodel_verbosity = "low"\n' }, 'Move it above', write({ [CONFIG]: 'model_verbosity = "low"\n[tui]\n' })],
  ['ignored-key', { [CONFIG]: 'model_provider = "openai"\n' }, 'your personal config', all(remove(CONFIG), addToPersonal('model_provider = "openai"\n'))],
  ['ignored-key', { [CONFIG]: '[agents.t]\ndescription = "d"\nmodel = "gpt-6-luna"\n' }, 'Move it to a role file', all(replace(CONFIG, /model.*/, 'config_file = "t.toml"'), write({ '.codex/t.toml': 'model = "gpt-6-luna"\n' }))],
  ['ignored-key', all(write({ [`~/${S}`]: HEADER }), addToPersonal('[[skills.config]]\npath = "~/.agents/skills/s"\nenabled = false\n')), 'Add /SKILL.md', FIX],
  ['key-overridden', { [CONFIG]: 'agents.max_concurrent_threads_per_session = 9\nfeatures.multi_agent_v2.max_concurrent_threads_per_session = 3\n' }, 'Remove one', replace(CONFIG, /features.*/, '')],
  ['codex-too-old', all(write({ [CONFIG]: 'agents.enabled = true\n' }), (box) => void fakeCodex(box, '0.100.0')), 'Update Codex', (box) => void fakeCodex(box, '0.177.4')],

  ['role-syntax', a('model_verbosity = "low"[features]\n'), 'Mend that line', FIX],
  ['role-syntax', { [A]: roleFile('a').replaceAll('\n', '\r') }, 'LF or CRLF', write(a())],
  ['role-syntax', a('oops\n'), 'Mend that line', write(a())],
  ['role-syntax', { [A]: Buffer.from(`\uFEFF${roleFile('a')}`, 'utf16le') }, 'Save it as UTF-8', write(a())],
  ['role-syntax', { [A]: '../../a.toml', 'a.toml': roleFile('a') }, 'a copy of the file', write(a())],
  ['role-missing-key', { [A]: 'name = "a"\ndescription = "d"\n' }, 'Add a `developer_instructions`', write(a())],
  ['role-missing-key', { [A]: 'developer_instructions = "You review code. Be brief."\n' }, 'Add a `name`', FIX],
  ['role-missing-key', { [A]: `[agents.a]\n${roleFile('a').replace(/^name.*\n/, '')}` }, "Remove that table's header", write(a())],
  ['role-missing-key', { [A]: `[x]\n${roleFile('x')}[y]\n${roleFile('y')}` }, 'a file of its own', write({ [A]: roleFile('x'), [role('y')]: roleFile('y') })],
  ['role-missing-key', { [A]: 'name = "a"\ndescription = "d"\nprompt = "Do."\n' }, 'Move it there', FIX],
  ['role-missing-key', { [CONFIG]: '[agents.t]\n' }, 'Give this table', replace(CONFIG, /$/, 'description = "d"\n')],
  ['role-missing-key', { [A]: '' }, 'Remove it', remove(A)],
  ['role-unknown-key', a('enabled = false\n'), 'To keep this one off', move(A, 'off/a.toml')],
  ['role-unknown-key', a('short-description = "s"\n'), 'Comment it out', FIX],
  ['role-unknown-key', a('reasoning_effort = "low"\n'), 'Rename it to `model_reasoning_effort`', FIX],
  ['role-unknown-key', a('modle = "gpt-6-luna"\n'), 'Did you mean model?', replace(A, 'modle', 'model')],
  ['role-invalid-value', a('nickname_candidates = "Zed"\n'), 'Correct it', FIX],
  ['role-nicknames', a('nickname_candidates = []\n'), 'remove them', FIX],
  ['role-config-file', { ...a(), [CONFIG]: `[agents.a]\nconfig_file = "${A}"\n` }, "the config's own folder", FIX],
  ['role-config-file', { ...a(), [CONFIG]: '[agents.a]\nconfig_file = "a.toml"\n' }, "the config's own folder", FIX],
  ['role-config-file', { ...a(), [CONFIG]: '[agents.b]\nconfig_file = "other/a.toml"\n' }, "the config's own folder", write({ '.codex/other/a.toml': roleFile('b') })],
  ['role-duplicate', { ...a(), [role('b')]: roleFile('a') }, '`name`', write({ [role('b')]: roleFile('b') })],
  ['role-duplicate', { ...a('model = "gpt-6-luna"\n'), [CONFIG]: '[agents.a]\ndescription = "d"\n' }, 'Point the table', replace(CONFIG, /$/, 'config_file = "agents/a.toml"\n')],
  ['role-shadowed', { ...a(), [`~/${A}`]: roleFile('a') }, 'Change the `name`', write({ [A]: roleFile('b') })],
  ['role-linked', { 'a.toml': roleFile('a'), [A]: { link: '../../a.toml' } }, 'with a copy', move(A, A)],
  ['role-extension', { [`${A}.txt`]: roleFile('a') }, 'end in .toml', move(`${A}.txt`, A)],
  ['role-extension', { '.codex/agents/m.md': AGENT_MD }, 'add --from', RUN],
  ['role-extension', { '.codex/agents/m.yaml': 'name: m\nprompt: Review.\n' }, 'Write it as a .toml', write({ [role('m')]: roleFile('m') })],
  ['not-roles', { '.codex/agents/repo/pyproject.toml': '[project]\nname = "x"\n', '.codex/agents/repo/.codex/config.toml': 'model = "m"\n' }, 'Move them out', remove('.codex/agents/repo')],
  ['link-broken', { [A]: { link: '/nowhere/a.toml' } }, 'remove the link', remove(A)],

  ['model-unknown', a('model = "inherit"\n'), 'remove the key', FIX],
  ['model-unknown', a('model = "sonnet"\n'), 'remove the key', write(a())],
  ['model-unknown', a('model = "gpt-5.4"\n'), 'update', RUN],
  ['model-superseded', { [`~/${A}`]: roleFile('a', 'model = "gpt-5.6-sol"\n') }, 'update --global', RUN],
  ['model-superseded', { [CONFIG]: 'model = "gpt-5.6-sol"\n' }, 'Change it to', (box, { message }) => box.write({ [CONFIG]: `model = "${/to (\S+)\.$/.exec(message)[1]}"\n` })],
  ['effort-fails', a('model = "gpt-6-luna"\nmodel_reasoning_effort = "ultra"\n'), 'takes the nearest', RUN],
  ['effort-fails', a('model_reasoning_effort = "none"\n'), 'takes the nearest', RUN],
  ['effort-fails', a('model = "gpt-6-luna"\nmodel_reasoning_effort = "X-High"\n'), 'Pin one of', FIX],
  ['default-fails', addToPersonal('agents.default_subagent_model = "gpt-5.4"\n'), 'update --global', RUN],
  ['default-fails', { [CONFIG]: 'agents.default_subagent_model = "nobody"\n' }, 'remove the key', write({ [CONFIG]: '' })],
  ['default-fails', { [CONFIG]: 'agents.default_subagent_reasoning_effort = "bogus"\n' }, 'Use one of low', replace(CONFIG, 'bogus', 'low')],
  ['inert-key', a('model_provider = "openai"\n'), 'your personal config', all(write(a()), addToPersonal('model_provider = "openai"\n'))],
  ['inert-key', a('service_tier = "fast"\n'), "the project's config", write({ ...a(), [CONFIG]: 'service_tier = "fast"\n' })],
  ['inert-key', { ...a('sandbox_mode = "read-only"\n'), [role('b')]: roleFile('b', 'sandbox_mode = "read-only"\n') }, 'update a b --guard', RUN],
  ['inert-key', a('[[skills.config]]\nname = "x"\nenabled = false\nmodel = "gpt-6-luna"\n'), 'Move it above', write(a('model = "gpt-6-luna"\n'))],

  ['trust-missing', all(write({ ...a(), [PERSONAL]: '' })), 'choose to trust', (box) => box.write({ [PERSONAL]: trust(box) })],
  ['trust-refused', (box) => box.write({ ...a(), [PERSONAL]: trust(box, 'untrusted') }), '"trusted"', replace(PERSONAL, 'untrusted', 'trusted')],

  ['never-read', { '.codex/AGENTS.md': 'Be kind.\n' }, 'to AGENTS.md', all(remove('.codex/AGENTS.md'), replace('AGENTS.md', /$/, 'Be kind.\n'))],
  ['never-read', { '.codex/subagents/a.toml': roleFile('a') }, 'to .codex/agents', move('.codex/subagents/a.toml', A)],
  ['never-read', { '.claude/agents/m.md': AGENT_MD }, 'add --from .claude/agents', RUN],
  ['never-read', { '../.codex/agents/a.toml': roleFile('a') }, 'add --from ../.codex/agents', RUN],
  ['never-read', { '.codex/config.json': '{"model": "gpt-6.2-sol"}' }, '.codex/config.toml', all(remove('.codex/config.json'), write({ [CONFIG]: 'model = "gpt-6.2-sol"\n' }))],
  ['never-read', { '.codex/hooks/hooks.json': hooks('Stop', { hooks: HANDLERS }) }, 'to .codex/hooks.json', move('.codex/hooks/hooks.json', HOOKS)],
  ['never-read', { '.agents/skills/s.md': HEADER }, 'NAME/SKILL.md', move('.agents/skills/s.md', S)],
  ['never-read', { '.codex/prompts/s.md': 'Do it.\n' }, 'Make each prompt a skill', all(remove('.codex/prompts'), write({ [S]: `${HEADER}Do it.\n` }))],
  ['never-read', { '.codex/rules/style.md': 'Use tabs.\n' }, 'to AGENTS.md', replace('AGENTS.md', /$/, 'Use tabs.\n')],
  ['never-read', all(remove('AGENTS.md'), write({ 'CLAUDE.md': 'Be kind.\n' })), 'Write an AGENTS.md', write({ 'AGENTS.md': 'Read CLAUDE.md.\n' })],
  ['fallback-dead', { [CONFIG]: 'project_doc_fallback_filenames = ["docs/RULES.md"]\n' }, 'Remove that entry', write({ [CONFIG]: '' })],
  ['instructions-hidden', { 'AGENTS.override.md': '' }, 'remove the one that hides it', remove('AGENTS.override.md')],
  ['instructions-cut', { 'AGENTS.md': 'Delegate.\n'.repeat(3300) }, 'Shorten them', FIX],
  ['instructions-cut', { [CONFIG]: 'project_doc_max_bytes = 9\n' }, 'project_doc_max_bytes = 23', replace(CONFIG, '9', '23')],
  ['instructions-unreadable', { 'AGENTS.md': Buffer.from('\uFEFFDelegate.\n', 'utf16le') }, 'Save it as UTF-8', write(ASKS)],
  ['import-not-expanded', { 'AGENTS.md': '@CLAUDE.md\n', 'CLAUDE.md': 'Be kind.\n' }, 'Write a sentence', write({ 'AGENTS.md': 'Read CLAUDE.md.\n' })],
  ['delegation-forbidden', all(init, write({ '~/.codex/AGENTS.md': 'Do not spawn subagents.\n' })), 'Do not spawn', remove('~/.codex/AGENTS.md')],
  ['no-delegation', { ...a(), 'AGENTS.md': 'Be kind.\n' }, 'init --roles none', RUN],
  ['link-as-text', async (box) => {
    move('AGENTS.md', 'CLAUDE.md')(box);
    box.write({ 'AGENTS.md': { link: 'CLAUDE.md' } });
    box.git('add', '.');
    box.git('config', 'core.symlinks', 'false');
    remove('AGENTS.md')(box);
    box.git('checkout', '--', 'AGENTS.md');
  }, 'Delete it', all(remove('AGENTS.md'), (box, { message }) => paste(box, /`(git [^`]+)`/.exec(message)[1]))],

  ['markers-broken', { 'AGENTS.md': 'Delegate.\n<!-- create-codex-agents:end -->\n' }, 'delete this line', write(ASKS)],
  ['names-missing-role', all(init, remove(role('worker'))), 'update', [RUN, FIX]],
  ['names-missing-skill', all(init, remove('.agents')), 'update', [RUN, FIX]],
  ['out-of-date', all(init, write(a())), 'update', [RUN, FIX]],
  ['skill-file-missing', all(init, remove(SCRIPT)), 'doctor --fix', FIX],
  ['git-conflict', async (box) => {
    const commit = () => box.git('add', '.') + box.git('commit', '--quiet', '--message', 'x');
    await init(box);
    commit();
    box.git('branch', 'other');
    await must(box, 'add', 'one', '--kind', 'worker');
    commit();
    box.git('checkout', '--quiet', 'other');
    await must(box, 'add', 'two', '--kind', 'worker');
    commit();
    expect(() => box.git('merge', '--quiet', '-')).toThrow();
  }, 'update', [RUN, FIX]],
  ['checks-unread', all(write({ 'package.json': '{"scripts": {"test": "vitest run"}}' }), init, replace('package.json', /$/, '}')), 'Until it can be read', replace('package.json', /}$/, '')],
  ['check-gone', all(write({ 'package.json': '{"scripts": {"test": "vitest run", "lint": "eslint ."}}' }), init, replace('package.json', '"lint"', '"x"')), 'update', RUN],
  ['check-gone', all(write({ 'package.json': '{"scripts": {"test": "vitest run"}}' }), (box) => must(box, 'add', 'w', '--kind', 'worker', '--check', 'npm run gone', '--check', 'npm test')), "edit w --check 'npm test'", RUN],
  ['check-gone', all(write({ 'package.json': '{"scripts": {"test": "vitest run"}}' }), (box) => must(box, 'add', 'w', '--kind', 'worker', '--check', 'npm run gone')), 'edit w --clear check', RUN],
  ['path-gone', all(write({ 'x/f': '', 'y/f': '' }), cli('add w --kind worker --path x --path y --protect z'), remove('x')), 'edit w --path y', RUN],
  ['path-gone', all(write({ 'x/f': '', 'y/f': '' }), cli('add w --kind worker --path x'), remove('x')), '--path PATH', (box, { message }) => RUN(box, { message: message.replace('PATH', 'y') })],

  ['skill-broken', { [S]: HEADER.replace(': d', ': "Say "hi" first"') }, 'in double quotes', replace(S, '"hi"', '\\"hi\\"')],
  ['skill-broken', { [S]: `<!-- generated -->\n${HEADER}` }, 'on line 1', write({ [S]: HEADER })],
  ['skill-broken', { [S]: HEADER.replaceAll('\n', '\r') }, 'LF or CRLF', write({ [S]: HEADER })],
  ['skill-broken', { [S]: '---\nname: s\n---\n' }, 'Add one', write({ [S]: HEADER })],
  ['skill-broken', { [S]: HEADER.replace(': d', ': for C #1') }, 'in quotes', replace(S, 'for C #1', '"for C #1"')],
  ['skills-off', { [S]: HEADER, [CONFIG]: 'skills.include_instructions = false\n' }, 'Remove that key', remove(CONFIG)],
  ['skill-clash', { [S]: HEADER, '~/.agents/skills/t/SKILL.md': HEADER }, 'Change the `name`', replace(S, ': s', ': u')],

  ['hooks-rejected', { [HOOKS]: '{"version": 1, "hooks": {}}' }, 'Remove that key', replace(HOOKS, '"version": 1,', '')],
  ['hooks-rejected', { '~/.codex/hooks.json': JSON.stringify({ Stop: [{ hooks: HANDLERS }] }) }, 'Put the events inside', replace('~/.codex/hooks.json', /.*/, '{"hooks": $&}')],
  ['hooks-rejected', { [HOOKS]: hooks('Stop', { hooks: [{ type: 'http' }] }) }, 'Correct it', write({ [HOOKS]: hooks('Stop', { hooks: HANDLERS }) })],
  ['hook-idle', { [HOOKS]: hooks('stop', { hooks: HANDLERS }) }, 'Did you mean Stop?', replace(HOOKS, 'stop', 'Stop')],
  ['hook-idle', { [HOOKS]: hooks('PreToolUse', { matcher: 'shell', hooks: HANDLERS }) }, '`Bash` for commands', replace(HOOKS, 'shell', 'Bash')],
  ['hook-idle', { [HOOKS]: hooks('PreToolUse', { matcher: 'mcp__db', hooks: HANDLERS }) }, 'mcp__SERVER__.*', replace(HOOKS, 'db', 'db__.*')],
  ['hook-fails', { [HOOKS]: running('sh x/gone.sh') }, 'Correct the path', write({ 'x/gone.sh': '' })],
  ['hook-fails', { [HOOKS]: running('sh $CLAUDE_PROJECT_DIR/h.sh'), 'h.sh': '' }, 'git rev-parse', replace(HOOKS, '$CLAUDE_PROJECT_DIR', '$(git rev-parse --show-toplevel)')],
  ['hook-fails', { [CONFIG]: TOML_HOOK.replace('"true"', '"true", args = ["x"]') }, 'into `command`', replace(CONFIG, '", args = ["x"]', ' x"')],
  ['hook-fails', { [HOOKS]: running('./h.sh'), 'h.sh': '' }, 'chmod +x', (box, { message }) => paste(box, /`(chmod [^`]+)`/.exec(message)[1])],
  ['hook-idle', { [HOOKS]: hooks('SessionStart', { matcher: 'start', hooks: HANDLERS }) }, 'startup', replace(HOOKS, '"start"', '"startup"')],
  ['hook-idle', { ...a(), [HOOKS]: hooks('SubagentStop', { matcher: 'b', hooks: HANDLERS }) }, 'one of a,', replace(HOOKS, '"b"', '"a"')],
  ['rules-broken', { '~/.codex/rules': '' }, 'remove it', remove('~/.codex/rules')],
  ['rules-broken', { '.codex/rules/a.rules': 'prefix_rule(pattern=["(", "it\'s"] # ]\n' }, 'Close it', replace('.codex/rules/a.rules', ' #', ') #')],
  ['config-stops-codex', { [CONFIG]: 'model_catalog_json = "c.json"\n', '.codex/c.json': '{"models": []}' }, 'Remove the key', remove(CONFIG)],
  ['config-stops-codex', all(write(a()), replace(PERSONAL, '"trusted"', '"Trusted"')), 'trusted or untrusted', FIX],
  ['subagents-off', { [CONFIG]: 'features.multi_agent_v2.max_concurrent_threads_per_session = 1\n' }, '2 or more', replace(CONFIG, '= 1', '= 2')],
  ['skill-invocation', { [S]: HEADER, [POLICY]: HIDES }, 'remove `allow', remove(POLICY)],
  ['skill-invocation', { [S]: HEADER.replace(': d', ': d\ndisable-model-invocation: true') }, 'Write `policy', write({ [POLICY]: HIDES })],
  ['skills-off', all(write({ [S]: HEADER }), addToPersonal('skills.config = [{ name = "s", enabled = false }]\n')), 'Remove it', replace(PERSONAL, /.*/, '')],
  ['never-read', { '.claude/skills/s/SKILL.md': HEADER }, 'Link or copy', write({ '.agents/skills': { link: '../.claude/skills' } })],
  ['never-read', { [`apps/web/${A}`]: roleFile('a') }, 'move them to .codex/agents', move(`apps/web/${A}`, A)],
  ['role-shelved', { '.codex/agents/_archive/a.toml': roleFile('a') }, 'Move it out', move('.codex/agents/_archive/a.toml', 'old/a.toml')],
  ['never-read', { '.codex': '' }, 'remove it', remove('.codex')],
  ['never-read', { [CONFIG]: '[agents.a]\ndescription = "d"\nconfig_file = "agents/a/config.toml"\n', '.codex/agents/a/config.toml': '', '.codex/agents/a/AGENTS.md': 'Do.\n' }, 'developer_instructions', write({ '.codex/agents/a/config.toml': 'developer_instructions = "Do."\n' })],
  ['names-missing-role', { [role('code')]: roleFile('coder'), 'AGENTS.md': 'Ask the `code` subagent, or the `Explore` agent.\n' }, 'Write `coder`', replace('AGENTS.md', 'code', 'coder')],
  ['names-missing-role', { 'AGENTS.md': 'Spawn with agent_type="qa", agent_type="worker" or agent_type: `name`.\n' }, 'add the role', write({ [role('qa')]: roleFile('qa') })],
  ['instructions-hidden', { 'AGENTS.override.md': '@AGENTS.md\nMine.\n' }, 'remove the one', remove('AGENTS.override.md')],
  ['hook-idle', { [HOOKS]: hooks('Notification', { hooks: HANDLERS }) }, 'remove it', remove(HOOKS)],
  ['hook-idle', { [CONFIG]: '[[hooks.Stop]]\ncommand = "true" # mine\n' }, 'a `hooks` list', write({ [CONFIG]: TOML_HOOK })],
  ['hook-idle', { [HOOKS]: hooks('PreToolUse', { matcher: '*.ts', hooks: HANDLERS }) }, 'not a glob', replace(HOOKS, '*', '.*')],
  ['hooks-twice', { [HOOKS]: hooks('Stop', { hooks: HANDLERS }), [CONFIG]: TOML_HOOK }, 'one of the two', remove(HOOKS)],
  ['hooks-off', { [CONFIG]: `features.hooks = false\n${TOML_HOOK}` }, 'Remove that key', write({ [CONFIG]: TOML_HOOK })],
];

const rows = CASES.flatMap(([rule, given, words, ways]) =>
  [ways].flat().map((way) => ({ rule, given, words, way, isFixable: [ways].flat().includes(FIX) })),
);

test.skipIf(isWindows).each(rows)('$rule: $words', async ({ rule, given, words, way, isFixable }) => {
  const box = sandbox(ASKS);
  await (typeof given === 'function' ? given(box) : box.write(given));
  const { findings: before } = await doctorIn(box);
  const finding = before.find((own) => own.rule === rule && own.message.includes(words));
  expect(finding, JSON.stringify(before)).toBeDefined();
  expect(finding.fix !== undefined).toBe(isFixable);
  await way(box, finding);
  const { findings: after } = await doctorIn(box);
  expect(after.filter((own) => own.rule === rule || own.severity !== 'info')).toEqual([]);
});

test('every rule has a case here or a test of its own, and is in the manual', () => {
  const sources = fs.readdirSync('src/doctor/rules').filter((name) => name !== 'guard.ts');
  const text = sources.map((name) => fs.readFileSync(`src/doctor/rules/${name}`, 'utf8')).join('');
  const rules = new Set([...text.matchAll(/rule: '(\w+-[\w-]+)'/g)].map(([, rule]) => rule));
  const elsewhere = [
    ...['missing-key', 'write-interrupted', 'trust-in-profile', 'skill-left-out', 'hook-unapproved', 'not-checked'],
    ...['config-may-stop-codex', 'not-committed', 'task-encrypted', 'checks-unread'],
  ];
  expect([...rules].filter((rule) => ![...CASES.map(([own]) => own), ...elsewhere].includes(rule))).toEqual([]);
  const manual = fs.readFileSync('docs/troubleshooting.md', 'utf8');
  expect([...rules, ...CASES.map(([rule]) => rule)].filter((rule) => !manual.includes(`${rule}\``))).toEqual([]);
});

test.skipIf(!canMountPolicy).each([
  ['subagents-off', 'managed_config.toml', 'agents.enabled = false', {}],
  ['subagents-off', 'requirements.toml', 'features.multi_agent = false', { [CONFIG]: 'model = "gpt-5.5"\n' }],
  [
    'key-overridden',
    'managed_config.toml',
    'agents.max_concurrent_threads_per_session = 1',
    { [CONFIG]: 'agents.max_threads = 4\n' },
  ],
  ['skills-off', 'managed_config.toml', 'skills.include_instructions = false', { [S]: HEADER }],
  ['instructions-cut', 'managed_config.toml', 'project_doc_max_bytes = 0', {}],
  ['hooks-off', 'requirements.toml', 'allow_managed_hooks_only = true', { [CONFIG]: TOML_HOOK }],
  ['hooks-off', 'requirements.toml', 'features.hooks = false', { [CONFIG]: TOML_HOOK }],
])('%s names the file and the key of a policy: %s has %s', async (rule, name, line, files) => {
  const box = withPolicy(sandbox({ ...ASKS, ...a(), ...files }), { [name]: `# ours\n${line}\n` });
  const finding = (await box.json(['doctor'])).findings.find((own) => own.rule === rule);
  expect(finding).toMatchObject({ file: `/etc/codex/${name}`, line: 2 });
  expect(finding.message).toMatch(new RegExp(`${line.split(' ')[0]}.*administrator`));
  expect(finding.fix).toBeNull();
});

import { describe, expect, test } from 'vitest';
import { isWindows } from '../support/fixtures.ts';
import { guardedRepo, notes } from './tables.ts';

const { root, run, call } = guardedRepo(
  {
    reviewer: ['guard: read-only', 'path: api'],
    api: ['path: api', 'path: docs/api.md', 'protect: api/migrations'],
    tester: ['path: **/*.test.{ts,tsx}', 'path: "web/app/[id]/ä b"'],
    careful: ['protect: **/*.lock', 'protect: AGENTS.md', 'protect: ./api/migrations/'],
    docs: ['mcp: my-docs', 'mcp: wiki'],
    offline: ['mcp: none'],
    free: [],
  },
  {
    '.codex/config.toml': `[agents]\n${notes('protect: secrets')}`,
    'api/a.ts': '',
    'api/a.test.ts': '',
    'api/migrations/1.sql': '',
    'api/out': { link: '../web' },
    'api/dangling': { link: '../web/new.ts' },
    'api/loop': { link: 'loop/loop' },
    'web/b.ts': '',
    'web/in': { link: '../api' },
    'web/yarn.lock': '',
    'web/only/c.test.ts': '',
    'secrets/key': '',
    'CLAUDE.md': '',
    'AGENTS.md': { link: 'CLAUDE.md' },
    '.prettierrc': '',
    'web.diff': '--- a/web/b.ts\n+++ b/web/b.ts\n',
    'api.diff': '--- /dev/null\n+++ b/api/c.ts\n',
  },
);

const needsLink = (command) => /web\/in|api\/(?:out|dangling)|CLAUDE\.md/.test(command);
const lines = (text) =>
  text
    .trim()
    .split(/\n\s*/)
    .filter((command) => !(isWindows && needsLink(command)));
const patch = (...headers) => ['*** Begin Patch', ...headers.map((line) => `*** ${line}`), '*** End Patch'].join('\n');

describe.each([
  [
    'api',
    `echo x > api/new/c.ts
     echo x >> docs/api.md
     mkdir -p docs api/{x,y}
     cd api && sed -i '' 's/a/b/' a.ts && rm *.ts
     cp web/b.ts api
     mv api/a.ts api/b.ts
     echo x > web/in/a.ts
     rm api/out
     touch api/loop
     git diff > /tmp/a.diff
     npm install && cargo fmt && pip install x
     npx prettier --config .prettierrc --write api/a.ts
     npm test -- -u
     go fmt ./... && python -m venv .venv && npm run generate -- web/b.ts
     git add -A && git commit -m 'rm web > x' && git push
     git restore --staged web/b.ts
     git checkout -- api/a.ts
     git apply api.diff
     yq e -i .a=1 api/a.yml
     find api -name '*.test.ts' -delete
     rg -l x | xargs sed -i s/a/b/
     rm "$file"
     echo 'unclosed
     python3
     python3 -c "open('api/a.ts', 'w')"
     Set-Content api\\a.ts x`,
    `echo x > web/b.ts
     echo x > api2/a.ts
     echo x > docs/api.md.bak
     echo x > api/../web/b.ts
     echo x > api/out/b.ts
     echo x > api/out/../README.md
     echo x > api/dangling
     echo x > /etc/a
     cd api; touch ../a
     touch api/migrations/2.sql
     rm -rf api
     rm api/*/*.sql
     rm {api,web}/b.ts
     rm "web/$name"
     for f in api/a.ts web/b.ts; do rm $f; done
     mv api/a.ts web
     mv web/b.ts api
     mkdir web/x
     find . -name '*.ts' -exec sed -i s/a/b/ {} +
     find api -name '*.sql' | xargs rm
     npx prettier --write web
     npx eslint --fix api/migrations/1.sql
     gofmt -w ./api/migrations/...
     npm run format -- api/migrations/1.sql
     npx prettier --write api/migrations/new.sql
     find . -path './api/migrations/*' -delete
     wget -O web/b.ts https://example.com/a
     cd web && npm install
     git checkout -- web/b.ts
     git restore .
     git reset --hard
     git stash
     git clean -fd
     git switch main
     git rebase main
     git reset HEAD~1
     git apply web.diff
     patch -p1 < web.diff
     patch -p1 -i web.diff
     python3 -c "open('web/b.ts', 'w')"
     node -e "const d = 'web'; fs.writeFileSync(path.join(d, 'b.ts'), '')"
     touch web/b.ts; echo 'unclosed
     Set-Content web\\b.ts x`,
  ],
  [
    'tester',
    `touch a.test.ts api/deep/a.test.tsx
     mkdir -p api/__tests__
     rm -r web/only
     touch 'web/app/[id]/ä b/page.tsx'`,
    `touch api/a.ts
     touch api/aXtest.ts
     rm -r api
     sed -i s/a/b/ api/*.ts
     npx prettier --write api/a.ts
     touch 'web/app/i/ä b/page.tsx'`,
  ],
  [
    'careful',
    `rm -rf web/only web/b.ts
     echo x > ~/notes
     git merge main && npm install`,
    `rm -rf web
     rm -rf ..
     touch api/new.lock
     npx prettier --write web/*.lock
     echo x > CLAUDE.md
     rm AGENTS.md
     mv api backend
     cp /tmp/1.sql web/in/migrations
     git reset --hard`,
  ],
  ['free', 'rm -rf api web', 'rm secrets/key\nrm -rf *\ncd secrets && touch a'],
  ['default', 'touch a', 'echo x > secrets/key'],
  ['reviewer', 'cat web/b.ts', 'touch api/a.ts'],
])('the role %s', (role, permitted, denied) => {
  test.each(lines(permitted))('may run %j', (command) => expect(run(role, command)).toBeUndefined());
  test.each(lines(denied))('may not run %j', (command) => expect(run(role, command)).toContain('would change'));
});

test("a command and a patch start in the call's own folder", () => {
  expect(run('api', 'touch a.ts', 'api')).toBeUndefined();
  expect(run('api', 'touch api/a.ts', 'web')).toContain('`web/api/a.ts`');
  expect(call('api', 'apply_patch', { command: patch('Add File: c.ts') }, 'api')).toBeUndefined();
  expect(run('reviewer', 'touch a', '../elsewhere')).toBeUndefined();
});

test.each([
  ['api', ['Update File: api/a.ts', 'Move to: api/b.ts', `Add File: ${root}/docs/api.md`], undefined],
  ['api', ['Update File: api/a.ts', 'Delete File: web/b.ts'], /may change only api, docs\/api.md, and .*`web\/b.ts`/],
  ['api', ['Update File: api/a.ts', 'Move to: web/a.ts\r'], /`web\/a.ts`/],
  ['api', ['Add File: api/migrations/2.sql'], /which is protected/],
  ['default', ['Update File: secrets/key'], /which is protected/],
  ['reviewer', ['Add File: /tmp/notes.md'], undefined],
  ['reviewer', ['Add File: notes.md'], /is read-only/],
  ['reviewer', [], /is read-only/],
])('a patch by %s: %j', (role, headers, reason) => {
  const command = patch(...headers);
  for (const answer of [call(role, 'apply_patch', { command }), run(role, `apply_patch <<'E'\n${command}\nE`)]) {
    expect(answer).toEqual(reason && expect.stringMatching(reason));
  }
});

test.each([
  ['docs', 'mcp__my_docs__update_page', {}, undefined],
  ['docs', 'mcp__wiki2__search', {}, 'its only MCP servers are my-docs, wiki'],
  ['docs', 'read_mcp_resource', { server: 'my-docs' }, undefined],
  ['docs', 'read_mcp_resource', { server: 'other' }, 'its only MCP servers'],
  ['offline', 'mcp__none__search', {}, 'no MCP server'],
  ['offline', 'list_mcp_resources', {}, 'no MCP server'],
  ['offline', 'Bash', { command: 'touch a' }, undefined],
  ['api', 'mcp__github__create_issue', {}, undefined],
  ['api', 'mcp__fs__write_file', { path: 'web/b.ts' }, '`web/b.ts`'],
  ['api', 'collaborationfollowup_task', {}, undefined],
  ['reviewer', 'collaborationfollowup_task', {}, 'may not hand work'],
  ['reviewer', 'multi_agent_v1send_input', {}, 'may not hand work'],
])('%s calls %s with %j', (role, tool, input, reason) => {
  expect(call(role, tool, input)).toEqual(reason && expect.stringContaining(reason));
});

test.each(
  `write_file edit_file create_or_update_file merge_pull_request createJiraIssue slack_post_message git_commit
   issue_write apply_migration add_to_list delete-page close_issue`.split(/\s+/),
)('a read-only role may not use the MCP tool %s', (tool) => {
  expect(call('reviewer', `mcp__x__${tool}`, {})).toContain('says that it writes');
});

test.each(
  `get_commit list_commits merge_request_diff pull_request_read search_updates getPost resolve-library-id
   browser_click browser_close spawn_agent settings`.split(/\s+/),
)('a read-only role may use the MCP tool %s', (tool) => {
  expect(call('reviewer', `mcp__deploy__${tool}`, {})).toBeUndefined();
});

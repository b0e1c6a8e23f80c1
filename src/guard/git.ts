import { list } from './denial.ts';
import { denyArgument, mustRead, Options, type Rule } from './options.ts';

const GIT_READS = list(`status diff log show blame annotate grep shortlog whatchanged describe cherry range-diff
  ls-files ls-tree ls-remote cat-file rev-parse rev-list merge-base name-rev show-ref show-branch for-each-ref
  diff-tree diff-files diff-index check-ignore check-attr count-objects var version`);
const DISPLAY_SETTING =
  /^(?:color\.[\w.]+=.*|(?:core\.pager|pager\.\w+)=(?:cat|false)?|(?:core\.(?:quotepath|abbrev)|diff\.(?:renames|renamelimit|noprefix|algorithm|context)|log\.\w+|safe\.directory)=.*)$/i;
const FILTERS = '-l --list --contains --no-contains --merged --no-merged --points-at';
const LAYOUT = '--sort --format --color --no-color --column --no-column -i --ignore-case';

/** With a name and no filter, `branch` and `tag` create it. */
function listsRefs(args: string[], flags: string): boolean {
  const options = new Options(args, '--sort --format').only(`${FILTERS} ${LAYOUT} ${flags}`);
  return options.operands.length === 0 || options.has(`${FILTERS} -n`);
}

function readsConfig(args: string[]): boolean {
  const getters = '--get --get-all --get-regexp --get-urlmatch --list -l';
  const options = new Options(args, '-f --file --type --default', true).only(`${getters} -f --file --type --default
    --global --local --system --worktree --show-origin --show-scope --name-only --bool --int --null -z`);
  const [first = '', ...rest] = options.operands;
  return options.has(getters) || /^(?:get|list)$/.test(first) || (rest.length === 0 && /^[\w-]+\.[^\0]+$/.test(first));
}

/** Subcommands that read in some forms and write in others. */
const GIT_FORMS: Record<string, (args: string[]) => boolean> = {
  branch: (args) => listsRefs(args, '-a -r -v --all --remotes --verbose --show-current --abbrev --no-abbrev'),
  tag: (args) =>
    listsRefs(
      args.map((arg) => arg.replace(/^-n\d+$/, '-n')),
      '-n',
    ),
  config: readsConfig,
  stash: ([form]) => form === 'list' || form === 'show',
  worktree: ([form]) => form === 'list',
  notes: ([form = 'list']) => form === 'list' || form === 'show',
  submodule: ([form = 'status']) => form === 'status' || form === 'summary',
  lfs: ([form]) => form === 'ls-files' || form === 'status',
  remote: (args) => /^(?:show|get-url)$/.test(new Options(args).operands[0] ?? 'show'),
  reflog: (args) => !args.some((arg) => /^(?:expire|delete|drop|write|\0)$/.test(arg)),
  'symbolic-ref': (args) => /^[\w/]+$/.test(new Options(args).only('-q --quiet --short').operands.join(' ')),
  'hash-object': (args) => !new Options(args).has('-w'),
  apply: (args) => new Options(args).only('--check --stat --numstat -R --reverse -v').has('--check --stat --numstat'),
};

export const git: Rule = (args) => {
  const valued = '-C -c --git-dir --work-tree';
  const options = new Options(args, valued, true);
  options.only(`${valued} -P --no-pager --no-optional-locks --literal-pathspecs --no-replace-objects --version`);
  for (const setting of options.values('-c')) if (!DISPLAY_SETTING.test(setting)) denyArgument(`-c ${setting}`);
  const [name = 'version', ...rest] = options.operands;
  const form = Object.hasOwn(GIT_FORMS, name) ? GIT_FORMS[name] : undefined;
  mustRead(form ? form(rest) : GIT_READS.includes(name), ['git', name, ...rest]);
  if (name === 'grep') new Options(rest, '-e -f -A -B -C -m').without('-O --open-files-in-pager');
  else if (name === 'ls-remote') new Options(rest).without('--upload-pack --exec');
  else new Options(rest, '-S -G -L').without('--output');
};

const GH_READS =
  /^(?:search \w+|status|(?:pr|issue|run|workflow|repo|release|label|gist|cache|ruleset|project) (?:view|list|diff|checks|status)|auth status)$/;

export const gh: Rule = (args) => {
  const fields = '-f -F --field --raw-field';
  const options = new Options(args, `${fields} -X --method -H --header -R --repo -q --jq -t --template`);
  const [group = 'status', name = ''] = options.without('--web --input').operands;
  const methods = options.values('-X --method');
  // Fields turn a request into a POST, which only a GraphQL query may be.
  const reads =
    name === 'graphql'
      ? !options.values(fields).some((field) => /\bmutation\b|^query=[@\0]|^\0/.test(field))
      : methods.every((method) => /^(?:get|head)$/i.test(method)) && (methods.length > 0 || !options.has(fields));
  mustRead(group === 'api' ? reads : GH_READS.test(`${group} ${name}`.trim()), ['gh', ...args]);
};

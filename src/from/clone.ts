import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { pathOutsideProject } from '../codex/install.ts';
import type { Place } from '../codex/place.ts';
import { withScratchFolder } from '../codex/process.ts';
import { Failure } from '../errors.ts';

const TIME_LIMIT_MS = 300_000;
/** A page of GitHub or GitLab that shows a folder or a file. */
const WEB_PAGE = /^(https?:\/\/[^/]+\/.+?\/.+?)(?:\/-)?\/(?:tree|blob)\/([^/]+)\/?(.*)$/;

/** A user, a password that may have a slash in it, or a query. */
const CREDENTIALS = /(?<=:\/\/)(?:[^/\s]*:\S*|[^/\s]*)@|\?[^\s'#]+/g;

export const withoutCredentials = (text: string): string => text.replace(CREDENTIALS, '');

function parseUrl(typed: string): { url: string; branch: string | undefined; inside: string } {
  const [, repo, pageBranch, inside = ''] = WEB_PAGE.exec(typed) ?? [];
  const [url = '', branch] = typed.replace(/^git\+/, '').split('#');
  return repo ? { url: repo, branch: pageBranch, inside } : { url, branch, inside };
}

/** Lends `read` a shallow clone by the user's own git, and the path that the URL names in it. */
export function withClone<T>(
  typed: string,
  place: Place,
  read: (clone: string, path: string) => Promise<T>,
): Promise<T> {
  const { url, branch, inside } = parseUrl(typed);
  return withScratchFolder(async (scratch) => {
    const clone = join(scratch, 'source');
    const env = {
      PATH: pathOutsideProject(place),
      // Inside a git hook these would aim the checkout at the user's own repo.
      ...{ GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined },
      ...(!process.stdin.isTTY && { GIT_TERMINAL_PROMPT: '0' }),
    };
    const git = async (...args: string[]) => {
      const noHooks = ['-c', `core.hooksPath=${join(scratch, 'no-hooks')}`, '-c', 'core.fsmonitor=false'];
      const options = { cwd: scratch, env, stdin: 'ignore', timeout: TIME_LIMIT_MS, reject: false } as const;
      const { failed, stderr, code, timedOut } = await execa('git', [...noHooks, ...args], options);
      if (!failed) return;
      const said = stderr?.split('\n').find((line) => /^(?:fatal|error):/.test(line)) ?? stderr;
      const why = code === 'ENOENT' ? 'git is not installed.' : timedOut ? 'It took over 5 minutes.' : said;
      throw new Failure(`Cannot clone ${withoutCredentials(url)}: ${withoutCredentials(why ?? '')}`);
    };
    const shallow = ['--quiet', '--depth=1', '--no-tags', '--no-checkout', '--no-recurse-submodules', '--template='];
    await git('clone', ...shallow, ...(branch ? [`--branch=${branch}`] : []), '--', url, clone);
    // The source's own .gitattributes could have the checkout run one of the user's filters, such as LFS.
    mkdirSync(join(clone, '.git', 'info'), { recursive: true });
    writeFileSync(join(clone, '.git', 'info', 'attributes'), '* -filter -ident\n');
    await git('-C', clone, 'reset', '--quiet', '--hard');
    return read(clone, join(clone, inside));
  });
}

// What a failed check's output says of the cause.

import { SANDBOX_NEEDS } from '../repo/sandbox-needs.ts';
import { oneLine, shorten } from '../text/words.ts';

export interface Obstacle {
  /** The ways in which tools say so. */
  signs: RegExp[];
  cause: string;
  remedy?: string;
  needsToListen?: boolean;
}

export const OUTSIDE = 'Run it yourself, outside the sandbox, and give the roles a narrower check.';

export const MISSING: Obstacle = {
  signs: [
    /: command not found$|: \d+: \S+: not found$/,
    /\bCommand ".*" not found|^(?:bundler: )?command not found: /i,
    /\] Error 127$|^env: .*No such file|Failed to spawn: |^error: no such command: /,
    /: No module named [\w.]+$|is not recognized as (?:the name|an internal)/,
  ],
  cause: 'A program or its folder is not there.',
  remedy: 'Install the tool or the dependencies that it lacks. A subagent cannot: it has no network.',
};

export const WRITES_OUTSIDE: Obstacle = {
  signs: [/read-only file system/i],
  cause: 'It writes where the sandbox does not let it',
  remedy: 'Point that path into the temporary folder, or into a folder of the project that git ignores.',
};

/** The first that fits counts. */
const OBSTACLES: Obstacle[] = [
  {
    signs: [/Could not initialize native services/, /usable wildcard IP/, /\.gradle\b.*Read-only file system/],
    cause: 'Gradle must write in its home and listen on a port',
    remedy: `${OUTSIDE} A writable ~/.gradle would let a subagent change what you later run.`,
  },
  {
    signs: [
      /listen EPERM: operation not permitted (?:\/|.*\.(?:pipe|sock))/,
      /(?:listen|dial) unix.*not permitted/,
      /SocketException \(13\): Permission denied \//,
    ],
    cause: 'It uses a Unix socket',
    remedy: `For \`tsx\`, use \`node --import tsx\`, which needs none. Otherwise: ${OUTSIDE}`,
  },
  {
    signs: [
      /\b(?:listen|listening|bind)\b.*(?:EPERM|not permitted)/i,
      /failed to open a TCP socket/,
      /\bspawnSync .* EPERM/,
    ],
    cause: 'It may not listen or use a socket',
    needsToListen: true,
  },
  {
    signs: [
      /\b(?:connect|getaddrinfo) (?:EPERM|EAI_AGAIN|ENOTFOUND|ENETUNREACH)/,
      /\bdial (?:tcp|udp).*(?:not permitted|unreachable)/,
      /Could(?: not|n't) (?:resolve host|connect to server)/,
      /failure in name resolution|Network is unreachable|failed to lookup address/,
      /UnknownHostException/,
    ],
    cause: 'It needs the network, or a server on this machine',
    remedy: `If it downloads something, run it once in your terminal first. Otherwise: ${OUTSIDE}`,
  },
  WRITES_OUTSIDE,
  // Python, Java, .NET and Rust are refused the socket itself, before they can say what it is for.
  {
    signs: [/Operation not permitted|\bsocket\b.*not permitted/i, /SocketException.*Permission denied/],
    cause: 'The sandbox refuses it something, most often a socket to listen on',
    needsToListen: true,
  },
  MISSING,
];

/** Under a profile that bans reading some files, the ban looks like any lack of permission. */
const BANNED: Obstacle = {
  signs: [/Permission denied/i],
  cause: 'Your permission profile may ban a file that it reads',
};

/** Tools warn of a cache that they cannot write, and go on. */
const WARNING = /\bwarn(?:ing)?\b|Warning:/i;
const TEST_NAME = /^\s*(?:[✓✔√✖●]|(?:not )?ok\b|PASS\b|# Subtest:|name")|\bPASSED\b/i;
/** A failing test shows its code and what it expected. A string there is no report, unless Python wraps an error so. */
const STRING_IN_CODE = /(?<=\(|[,=] |\bin |match=|Expected: )(["'`])(?!.*Errno).*?\1/g;
const LONGEST_LINE = 1000;
const LONGEST_EVIDENCE = 200;

/** `node --test` has its children report in a binary form, in which a message stands as text after its field's name. */
const FIELD = /^(?:value|message|stack)".(.*?)"?$/;

const linesOf = (output: string): string[] =>
  output.split(/[\p{Cc}\uFFFD]+/u).map((line) => line.slice(0, LONGEST_LINE).replace(FIELD, '$1'));

/** The obstacle, and the line that shows it. */
export function findObstacle(output: string, bansReading: boolean): { obstacle: Obstacle; line: string } | undefined {
  const lines = linesOf(output).filter((line) => !WARNING.test(line) && !TEST_NAME.test(line));
  const reports = lines.map((line) => line.replace(STRING_IN_CODE, ''));
  for (const obstacle of bansReading ? [...OBSTACLES, BANNED] : OBSTACLES) {
    const line = lines[reports.findIndex((report) => obstacle.signs.some((sign) => sign.test(report)))];
    if (line) return { obstacle, line: shorten(oneLine(line), LONGEST_EVIDENCE) };
  }
  return undefined;
}

/** What a tool needs, and went without. */
export const findUnmetNeed = (output: string) => SANDBOX_NEEDS.find(({ symptom }) => symptom.test(output));

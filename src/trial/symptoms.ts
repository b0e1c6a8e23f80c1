// What a failed check's output says of the cause.

import { SANDBOX_NEEDS } from '../repo/sandbox-needs.ts';
import { oneLine, shorten } from '../text/words.ts';

/** What can stand in a check's way, each with the ways in which tools say so. The first that fits counts. */
const SYMPTOMS = {
  gradle: [/Could not initialize native services/, /usable wildcard IP/, /\.gradle\b.*Read-only file system/],
  unixSocket: [
    /listen EPERM: operation not permitted (?:\/|.*\.(?:pipe|sock))/,
    /(?:listen|dial) unix.*not permitted/,
    /SocketException \(13\): Permission denied \//,
  ],
  listen: [
    /\blisten(?:ing)?\b.*(?:EPERM|not permitted)/i,
    /\bbind\b.*(?:EPERM|not permitted)/i,
    /failed to open a TCP socket/,
    /\bspawnSync .* EPERM/,
  ],
  network: [
    /\b(?:connect|getaddrinfo) (?:EPERM|EAI_AGAIN|ENOTFOUND|ENETUNREACH)/,
    /\bdial (?:tcp|udp).*(?:not permitted|unreachable)/,
    /Could(?: not|n't) resolve host|Temporary failure in name resolution/i,
    /Network is unreachable|failed to lookup address|UnknownHostException/,
  ],
  write: [/read-only file system/i],
  // Python, Java, .NET and Rust are refused the socket itself, before they can say what it is for.
  socket: [
    /^\s*(?:E\s+)?PermissionError: \[Errno 1\] Operation not permitted\s*$/,
    /SocketException.*(?:not permitted|Permission denied)/,
    /\bsocket\b.*not permitted/i,
  ],
  denied: [/Operation not permitted/i],
  missing: [
    /: command not found$|: \d+: \S+: not found$/,
    /\bCommand ".*" not found|^Command not found: |^(?:bundler: )?command not found: /,
    /\] Error 127$|^env: .*No such file|Failed to spawn: |^error: no such command: /,
    /: No module named [\w.]+$|is not recognized as (?:the name|an internal)/,
  ],
};

/** Under a profile that bans reading some files, the ban looks like any lack of permission. */
const BANNED = [/Permission denied/i];

export type Obstacle = keyof typeof SYMPTOMS | 'banned';

/** Tools warn of a cache that they cannot write and go on, and a test that passes may have any name. */
const HARMLESS = /\bwarn(?:ing)?\b|Warning:|^\s*(?:[✓✔√]|ok\b|PASS\b|# Subtest:)|\bPASSED\b/i;
const LONGEST_LINE = 1000;
const LONGEST_EVIDENCE = 200;

/** `node --test` has its children report in a binary form, in which a message stands as text after its field's name. */
const FIELD_NAME = /^(?:value|message|stack)"./;

const linesOf = (output: string): string[] =>
  output.split(/[\p{Cc}\uFFFD]+/u).map((line) => line.slice(0, LONGEST_LINE).replace(FIELD_NAME, ''));

/** The obstacle, and the line that shows it. */
export function findObstacle(output: string, bansReading: boolean): { obstacle: Obstacle; line: string } | undefined {
  const lines = linesOf(output).filter((line) => !HARMLESS.test(line));
  for (const [obstacle, signs] of Object.entries({ ...SYMPTOMS, banned: bansReading ? BANNED : [] })) {
    const line = lines.find((own) => signs.some((sign) => sign.test(own)));
    if (line) return { obstacle: obstacle as Obstacle, line: shorten(oneLine(line), LONGEST_EVIDENCE) };
  }
  return undefined;
}

/** What a tool needs, and went without. */
export function findUnmetNeed(output: string) {
  const telling = linesOf(output).join('\n');
  return SANDBOX_NEEDS.find(({ symptom }) => symptom.test(telling));
}

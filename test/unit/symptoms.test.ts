import { expect, test } from 'vitest';
import { findObstacle, findUnmetNeed } from '../../src/trial/symptoms.ts';

// As the tools printed these in Codex's sandbox, with the paths shortened.
test.each([
  [
    'may not listen',
    'panic: httptest: failed to listen on a port: listen tcp6 [::1]:0: socket: operation not permitted',
  ],
  ['may not listen', '   → listen EPERM: operation not permitted 127.0.0.1'],
  ['may not listen', 'message: "failed to open a TCP socket in Mix.Sync.PubSub.subscribe/1, reason: :eperm"'],
  ['most often a socket', 'E       PermissionError: [Errno 1] Operation not permitted'],
  ['most often a socket', 'System.Net.Sockets.SocketException (13): Permission denied'],
  ['Unix socket', ' ---> System.Net.Sockets.SocketException (13): Permission denied /tmp/4ff2facc'],
  ['most often a socket', 'Os { code: 1, kind: PermissionDenied, message: "Operation not permitted" }'],
  ['network', 'npm error request to https://example.com/eslint failed, reason: getaddrinfo EAI_AGAIN example.com'],
  ['network', "ConnectError('[Errno -3] Temporary failure in name resolution')"],
  ['writes where', "E       OSError: [Errno 30] Read-only file system: '/home/x'"],
  ['Gradle', '> Could not initialize native services.'],
  ['not there', 'error: Failed to spawn: `ruff`'],
  ['not there', '/usr/bin/python: No module named pytest'],
  ['not there', 'error: no such command: `nextest`'],
  ['not there', '  × Command "eslint" not found'],
  ['not there', 'bundler: command not found: rubocop'],
])('%s: %s', (cause, line) => {
  expect(findObstacle(`before\r\n${line}\r\nafter`, false)?.obstacle.cause).toContain(cause);
});

test.each([
  'level=warning msg="Failed to persist facts to cache: open /home/.cache/golangci-lint/e2: read-only file system"',
  '✓ explains a read-only file system',
  'AssertionError: user: not found',
  "ModuleNotFoundError: No module named 'app.models'",
  'cat: key.pem: Permission denied',
  '>       assert message == "Operation not permitted"',
  "E       AssertionError: assert 'ok' == 'Operation not permitted'",
  '        error = OSError(30, "Read-only file system")',
  '    > 12 |   expect(reason).toBe(`Network is unreachable`);',
  'Expected: "connect ENETUNREACH"',
  'not ok 3 - explains listen EPERM',
])('a check that failed by itself may print %s', (line) => {
  expect(findObstacle(line, false)).toBeUndefined();
});

test.each([
  ['GOCACHE', 'open /home/.cache/go-build/3e/3e5f-a: read-only file system'],
  ['UV_NO_CACHE', '  cause: Read-only file system (os error 30) at path "/home/.cache/uv/.tmpfGRA76"'],
  ['DOTNET_PROCESSOR_COUNT', 'Build FAILED.\n    0 Warning(s)\n    0 Error(s)'],
  [undefined, 'Build FAILED.\n    0 Warning(s)\n    1 Error(s)'],
])('the lack of %s shows', (variable, output) => {
  expect(findUnmetNeed(output)?.variable).toBe(variable);
});

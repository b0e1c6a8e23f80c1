import { expect, test } from 'vitest';
import { findObstacle, findUnmetNeed } from '../../src/trial/symptoms.ts';

// As the tools printed these in Codex's sandbox, with the paths shortened.
test.each([
  ['listen', 'panic: httptest: failed to listen on a port: listen tcp6 [::1]:0: socket: operation not permitted'],
  ['listen', '   → listen EPERM: operation not permitted 127.0.0.1'],
  ['listen', 'message: "failed to open a TCP socket in Mix.Sync.PubSub.subscribe/1, reason: :eperm"'],
  ['socket', 'E       PermissionError: [Errno 1] Operation not permitted'],
  ['socket', 'System.Net.Sockets.SocketException (13): Permission denied'],
  ['unixSocket', ' ---> System.Net.Sockets.SocketException (13): Permission denied /tmp/4ff2facc'],
  ['denied', 'Os { code: 1, kind: PermissionDenied, message: "Operation not permitted" }'],
  ['network', 'npm error request to https://example.com/eslint failed, reason: getaddrinfo EAI_AGAIN example.com'],
  ['write', "E       OSError: [Errno 30] Read-only file system: '/home/x'"],
  ['gradle', '> Could not initialize native services.'],
  ['missing', 'error: Failed to spawn: `ruff`'],
  ['missing', '/usr/bin/python: No module named pytest'],
  ['missing', 'error: no such command: `nextest`'],
  ['missing', '  × Command "eslint" not found'],
  ['missing', 'bundler: command not found: rubocop'],
])('%s: %s', (obstacle, line) => {
  expect(findObstacle(`before\r\n${line}\r\nafter`, false)?.obstacle).toBe(obstacle);
});

test.each([
  'level=warning msg="Failed to persist facts to cache: open /home/.cache/golangci-lint/e2: read-only file system"',
  '✓ explains a read-only file system',
  'AssertionError: user: not found',
  "ModuleNotFoundError: No module named 'app.models'",
  'cat: key.pem: Permission denied',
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

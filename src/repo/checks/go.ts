import type { Check, RepoFiles } from './check.ts';
import { plainText } from './manifest.ts';

export function goChecks(repo: RepoFiles): Check[] {
  if (!/^[ \t]*module[ \t]+\S/m.test(plainText(repo.read('go.mod')))) return [];
  const usesGolangci = ['yml', 'yaml', 'toml', 'json']
    .map((extension) => `.golangci.${extension}`)
    .some((file) => repo.exists(file) || repo.existsAbove(file));
  return [
    { purpose: 'test', tool: 'go', command: 'go test ./...' },
    usesGolangci
      ? { purpose: 'lint', tool: 'golangci-lint', command: 'golangci-lint run' }
      : { purpose: 'lint', tool: 'vet', command: 'go vet ./...' },
  ];
}

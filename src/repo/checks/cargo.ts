import type { Check, RepoFiles } from './check.ts';
import { dig, isTable, tomlManifest } from './manifest.ts';

export function cargoChecks(repo: RepoFiles): Check[] {
  const manifest = tomlManifest(repo.read('Cargo.toml'));
  if (!isTable(manifest.package) && !isTable(manifest.workspace)) return [];
  const scope = manifest.workspace ? ' --workspace' : '';
  const checks: Check[] = [{ purpose: 'test', tool: 'cargo', command: `cargo test${scope}` }];
  // Clippy is an optional component, and a crate that never met it fails on code that nobody touched.
  const usesClippy =
    dig(manifest, 'lints', 'clippy') ||
    dig(manifest, 'workspace', 'lints', 'clippy') ||
    ['clippy.toml', '.clippy.toml'].some((file) => repo.exists(file) || repo.existsAbove(file));
  if (usesClippy) checks.push({ purpose: 'lint', tool: 'clippy', command: `cargo clippy${scope}` });
  return checks;
}

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'rolldown';

const PACKAGE_FOLDER = /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;
/** Where the MIT, ISC and BSD terms begin. What stands before them names the holders of the copyright. */
const START_OF_TERMS = /Permission is hereby granted|Permission to use, copy|Redistribution and use in source/;

function readLicence(folder: string): { notice: string; terms: string } {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`${name} is bundled but has no licence file`);
  const text = readFileSync(join(folder, file), 'utf8').replace(/^[ \t]+|\r/gm, '');
  const start = Math.max(0, text.search(START_OF_TERMS));
  const notice = `## ${name} ${version} (${license})\n\n${text.slice(0, start)}`.trim();
  return { notice, terms: text.slice(start).trim() };
}

/** Packages whose terms are the same word for word share one copy of them. */
function licenceFile(folders: string[]): string {
  const groups = new Map<string, { notices: string[]; terms: string }>();
  for (const { notice, terms } of folders.map(readLicence)) {
    const words = terms.replace(/\W+/g, ' ');
    groups.set(words, { notices: [...(groups.get(words)?.notices ?? []), notice], terms });
  }
  const sections = [...groups.values()].map(({ notices, terms }) =>
    [...notices, '## The terms of each package in this section', terms].join('\n\n'),
  );
  return `# Licences of bundled packages\n\n${sections.join('\n\n---\n\n')}\n`;
}

/** Writes the licence of every package that ends up in the bundle. */
export function licences(): Plugin {
  return {
    name: 'licences',
    generateBundle(_options, bundle) {
      const modules = Object.values(bundle).flatMap((output) => (output.type === 'chunk' ? output.moduleIds : []));
      const folders = new Set(modules.flatMap((id) => PACKAGE_FOLDER.exec(id) ?? []));
      this.emitFile({ type: 'asset', fileName: 'THIRD-PARTY-LICENSES.md', source: licenceFile([...folders].sort()) });
    },
  };
}

import fs from 'node:fs';
import { join } from 'node:path';
import Handlebars from 'handlebars';
import { expect, test } from 'vitest';
import { idOf } from '../../src/roles/ids.ts';
import { addedLines, roleText } from '../../src/roles/text.ts';

const FOLDER = join(import.meta.dirname, '../../templates/role');
const TEMPLATES = fs.readdirSync(FOLDER).filter((file) => !['description.hbs', 'file.toml.hbs'].includes(file));
const source = (file) => fs.readFileSync(join(FOLDER, file), 'utf8');

const ID = /^\[([a-z][a-z-]*)(?: [^\]]+)?\] /gm;
const BLOCK_TAG = /^\s*\{\{(?:[#/!]|else\b)[^}]*\}\}$/;
/** What another template gave has its ids already. */
const INCLUDED = ['this', ...TEMPLATES.map((file) => file.replace('.hbs', ''))].map((name) => `{{${name}}}`);

test.each(TEMPLATES)('each line of %s starts with its [id]', (file) => {
  const lines = source(file).split(/\r?\n/);
  const withText = lines.filter((line) => line !== '' && !BLOCK_TAG.test(line) && !INCLUDED.includes(line));
  expect(withText.filter((line) => !line.match(ID))).toEqual([]);
});

/** The ids that one rendering may give. The branches of a condition exclude each other, so they may share one. */
function idsIn(program) {
  return (program?.body ?? []).flatMap((node) => {
    if (node.type === 'ContentStatement') return [...node.original.matchAll(/^\[([a-z-]+)[\] ]/gm)].map(([, id]) => id);
    if (node.type !== 'BlockStatement') return [];
    const [own, other] = [idsIn(node.program), idsIn(node.inverse)];
    const isShared = (id, at) => own.includes(id) && other.indexOf(id) === at;
    return [...own, ...other.filter((id, at) => !isShared(id, at))];
  });
}

test.each([[TEMPLATES.filter((file) => file !== 'added.hbs')], [['added.hbs', 'limits.hbs']]])(
  'no two lines that can stand in one role have the same id: %j',
  (files) => {
    const names = ['description', ...files.flatMap((file) => idsIn(Handlebars.parse(source(file))))];
    // Ids are stored as numbers, so two names can be the same id. Rename the newer.
    const repeated = names.filter((name, at) => names.findIndex((other) => idOf(other) === idOf(name)) < at);
    expect(names.length).toBeGreaterThan(5);
    expect(repeated).toEqual([]);
  },
);

const ROLE = {
  name: 'a',
  kind: 'worker',
  depth: 'normal',
  focuses: [],
  area: [],
  paths: [],
  protect: [],
  checks: [],
  checksIn: [],
  unsafeChecks: [],
  guides: [],
  sandboxVariables: [],
};

test("each folder's checks have an id of their own, whatever the folder is called", async () => {
  const checks = ['make a', 'cd web && make b', 'cd "x] y" && make c'];
  const { lines, instructions } = await roleText({ ...ROLE, checks, checksIn: [], checksFrom: 'role' }, '.');
  const idOfCheck = (command) => lines.find(({ text }) => text.includes(command)).id;
  expect(new Set(['make a', 'make b', 'make c'].map(idOfCheck)).size).toBe(3);
  expect(instructions).not.toMatch(/^\[/m);
});

test("the user's text is never taken for an id", async () => {
  const role = { ...ROLE, checksIn: [], purpose: 'fix bugs\n[commit] first\n\n[] second\n  [x] third' };
  const { lines, instructions } = await roleText(role, '.');
  expect(instructions).toContain(role.purpose);
  for (const own of [lines, addedLines(role, '.')])
    expect(own.find(({ id }) => id === idOf('purpose')).text).toContain(role.purpose);
});

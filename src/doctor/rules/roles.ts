import { basename } from 'node:path';
import type { Fault } from '../../codex/role-file.ts';
import { type Definition, sourceOf } from '../../codex/roles.ts';
import { SCHEMA_VERSION } from '../../codex/schema.ts';
import { showPath } from '../../text/paths.ts';
import { type Finding, outrunsOurData, type Rules } from '../finding.ts';

/** Where a definition's name is written. */
function nameAt({ declaredAs, layer, file }: Definition): Pick<Finding, 'file' | 'key'> {
  return declaredAs === undefined && file
    ? { file, key: ['name'] }
    : { file: layer.file, key: ['agents', declaredAs ?? ''] };
}

function dropped(definition: Definition, { rule, reason, remedy, key, line }: Fault): Finding {
  const { faultsInTable, declaredAs = '', losesTo } = definition;
  const finding = {
    rule: `role-${rule}`,
    severity: 'error',
    message: `${reason} Codex drops the role.`,
    remedy,
  } as const;
  if (rule === 'duplicate' && losesTo) {
    const isTable = losesTo.declaredAs !== undefined && definition.declaredAs === undefined;
    const detail = `${definition.name}: ${showPath(nameAt(losesTo).file)} wins`;
    const pointer = "Point the table's `config_file` at this file, or remove the table.";
    return { ...finding, ...nameAt(definition), detail, ...(isTable && { remedy: pointer, mayMend: true }) };
  }
  if (rule === 'missing-key' && key?.[0] === 'developer_instructions' && 'instructions' in definition.settings) {
    const message =
      'The text is under `instructions`, but a role needs `developer_instructions`. Codex drops the role.';
    return {
      ...finding,
      file: sourceOf(definition),
      key: ['instructions'],
      message,
      remedy: 'Move it there.',
      mayMend: true,
    };
  }
  if (rule === 'unknown-key' && /prompt$/.test(String(key?.[0])) && !definition.settings.developer_instructions) {
    return {
      ...finding,
      file: sourceOf(definition),
      key,
      remedy: 'Rename it to `developer_instructions`.',
      mayMend: true,
    };
  }
  const path = key && faultsInTable ? ['agents', declaredAs, ...key] : key;
  return {
    ...finding,
    file: sourceOf(definition),
    key: path,
    line,
    mayMend: rule !== 'syntax' || reason.includes('escape'),
  };
}

export const roleRules: Rules = function* (setup, codex) {
  for (const definition of setup.definitions) {
    const { faults, file, losesTo, name } = definition;
    const lacksText = faults.some(({ key }) => key?.[0] === 'developer_instructions');
    // An `[instructions]` table is one mistake, and the missing text tells of it.
    for (const fault of faults.filter(({ key }) => !(lacksText && key?.[0] === 'instructions'))) {
      const finding = dropped(definition, fault);
      if (fault.rule !== 'unknown-key' || !outrunsOurData(codex)) yield finding;
      else {
        const message = `Codex ${SCHEMA_VERSION} does not know \`${fault.key?.join('.')}\`, and drops the role. Yours is newer, and may know it.`;
        yield { ...finding, severity: 'warning', message, remedy: '`doctor --live` asks your Codex.', mayMend: false };
      }
    }
    if (faults.length > 0) continue;
    if (losesTo && losesTo.file !== undefined) {
      yield {
        ...nameAt(definition),
        rule: 'role-shadowed',
        severity: 'info',
        message: 'A role nearer to the working folder has this name, and replaces this one whole.',
        detail: `${name}: ${showPath(sourceOf(losesTo))} wins`,
        remedy: 'Rename one of them if you want both.',
      };
    } else if (file && setup.files.locate(file).link !== undefined) {
      const message = 'This role file is a link. Codex offers the role, and then fails to spawn it.';
      yield {
        rule: 'role-linked',
        severity: 'error',
        file,
        line: 1,
        message,
        remedy: 'Replace the link with a copy, or link the folder instead.',
      };
    }
  }
  for (const file of setup.strays.filter(
    (stray) => /\.(?:toml|md|ya?ml)$/i.test(stray) && !/^(?:readme|agents)\./i.test(basename(stray)),
  )) {
    const isToml = /\.toml$/i.test(file);
    yield {
      rule: 'role-extension',
      severity: isToml ? 'warning' : 'info',
      file,
      line: 1,
      message: 'Codex reads only files that end in a lower-case .toml as roles, and passes over this one.',
      remedy: isToml ? 'Rename it.' : 'If it is meant as a role, write it as TOML with `add`.',
    };
  }
};

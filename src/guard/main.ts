import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { decide, isSubagent } from './decide.ts';
import { quietly } from './disk.ts';

function answer(payload: string): string | undefined {
  try {
    const codexHome = path.resolve(process.env.CODEX_HOME || path.join(os.homedir(), '.codex'));
    return decide(JSON.parse(payload), { cwd: process.cwd(), codexHome, ownLayer: path.dirname(__dirname) });
  } catch (error) {
    // A fault in the guard stops a subagent's call, and never the main agent's.
    if (!(quietly(() => isSubagent(JSON.parse(payload))) ?? payload.includes('"agent_id"'))) return undefined;
    return `The subagent guard failed (${error}), so this call was not run. Stop, and tell your parent this.`;
  }
}

// Windows PowerShell puts a byte order mark in front, which `trim` takes off.
const refusal = answer(fs.readFileSync(0, 'utf8').trim());
const verdict = { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: refusal };
// Only ASCII is safe from a console's code page.
const asEscape = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
if (refusal) process.stdout.write(JSON.stringify({ hookSpecificOutput: verdict }).replace(/[^ -~]/g, asEscape));
// The hook's command asks for a sign of life, since an emptied script would be silent too.
else if (process.argv.includes('--ack')) process.stdout.write('ok');

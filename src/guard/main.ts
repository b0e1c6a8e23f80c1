import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { decide, type ToolCall } from './decide.ts';

const call: ToolCall = JSON.parse(fs.readFileSync(0, 'utf8'));
// The main agent is never hindered.
if (call.agent_id || call.agent_type) {
  const home = os.homedir();
  const codexHome = path.resolve(process.env.CODEX_HOME || path.join(home, '.codex'));
  const reason = decide(call, { cwd: process.cwd(), home, codexHome, ownLayer: path.dirname(__dirname) });
  if (reason) {
    const denial = { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: reason };
    fs.writeSync(1, JSON.stringify({ hookSpecificOutput: denial }));
    process.exit();
  }
}
if (process.argv.includes('--ack')) fs.writeSync(1, 'ok');

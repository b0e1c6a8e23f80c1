#!/usr/bin/env node
const [major, minor] = process.versions.node.split('.').map(Number);

if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`create-codex-agents needs Node 20.19 or later. This is Node ${process.versions.node}.`);
  process.exitCode = 1;
} else {
  require('node:module').enableCompileCache?.();
  require('../dist/main.cjs');
}

import type { Kind } from './kinds.ts';

/** A job to start a role from. Its method and reply form follow from its purpose, as those of a typed one do. */
export interface Starter {
  name: string;
  label: string;
  hint: string;
  purpose: string;
  kind: Kind;
}

/** The jobs that people most often write a role for by hand. */
export const STARTERS: readonly Starter[] = [
  {
    name: 'planner',
    label: 'Planner',
    hint: 'turns a goal into ordered steps',
    purpose: 'Plan a feature or a change as small, ordered steps',
    kind: 'explorer',
  },
  {
    name: 'test_writer',
    label: 'Test writer',
    hint: 'adds the tests that are missing',
    purpose: 'Write tests for new or untested behaviour',
    kind: 'worker',
  },
  {
    name: 'test_runner',
    label: 'Test runner',
    hint: 'runs the tests, reports what fails',
    purpose: 'Run the tests and report each failure',
    kind: 'reviewer',
  },
  {
    name: 'docs_researcher',
    label: 'Docs researcher',
    hint: "answers from a library's own docs",
    purpose: 'Research how a library or an API behaves, in its official docs',
    kind: 'explorer',
  },
  {
    name: 'docs_writer',
    label: 'Docs writer',
    hint: 'keeps the docs true to the code',
    purpose: 'Write and update the docs so that they match the code',
    kind: 'worker',
  },
  {
    name: 'security_reviewer',
    label: 'Security reviewer',
    hint: 'looks for holes an attacker can reach',
    purpose: 'Review a change for security vulnerabilities',
    kind: 'reviewer',
  },
  {
    name: 'debugger',
    label: 'Debugger',
    hint: 'finds the cause of a failure',
    purpose: 'Reproduce a failure and find its root cause',
    kind: 'explorer',
  },
  {
    name: 'verifier',
    label: 'Verifier',
    hint: 'proves that finished work is done',
    purpose: 'Verify that finished work meets its acceptance criteria',
    kind: 'reviewer',
  },
  {
    name: 'browser_qa',
    label: 'Browser QA',
    hint: 'tries the running app as a user',
    purpose: 'Test user flows of the running app in a browser',
    kind: 'reviewer',
  },
  {
    name: 'release_notes',
    label: 'Release notes',
    hint: 'writes up what changed, for users',
    purpose: 'Write the release notes for the changes since the last release',
    kind: 'worker',
  },
];

import type { Focus } from '../../kinds.ts';
import { type Action, byWord, wordSet } from '../clause.ts';

export const FOCUS_WORDS = byWord<Focus>({
  security: `security secure insecure vulnerability exploit injection xss csrf ssrf idor owasp cve secret credential
    pentest pen_test penetration_test threat threat_model red_team attack attacker harden crypto encryption sanitize
    pii privacy permission access_control supply_chain`,
  tests: `test coverage e2e suite pytest jest vitest playwright cypress rspec junit tdd qa flaky deflake fixture assertion
    untested smoke_test fuzz`,
  performance: `performance slow slowness slowdown sluggish latency faster speed speed_up speedup optimize
    optimization bottleneck benchmark throughput memory_leak memory_usage cpu n+1 bundle_size hot_path hotspot lighthouse`,
  logs: 'log triage stacktrace alert incident sentry datadog splunk telemetry on_call oncall',
  docs: `docs readme changelog docstring jsdoc javadoc tutorial wiki release_note web_search
    article adr rfc proofread prose online internet`,
  refactoring: `refactor restructure reorganize simplify dedupe deduplicate duplicate duplication decouple dead_code
    unused tech_debt technical_debt cleanup clean_up tidy rename modularize untangle smell maintainability readability`,
  data: `database data_loss data_pipeline sql postgres postgresql mysql sqlite mongodb mongo redis dynamodb bigquery orm prisma
    etl csv dataset warehouse dbt backfill alembic`,
  ui: `ui ux frontend css scss html tailwind react vue svelte angular layout accessibility aria wcag
    screen_reader responsive figma mockup screenshot button modal dark_mode storybook swiftui animation`,
  infrastructure: `ci cd cicd infra docker dockerfile dockerize kubernetes helm terraform ansible aws gcp azure
    cloud deploy deployment devops sre github_action jenkins nginx iac cloudformation`,
});

/** Words that point to a focus only where nothing else does, and only as typed: a migration may be to anything. */
export const FOCUS_HINTS = byWord<Focus>({ data: 'migrations', ui: 'page pages', infrastructure: 'workflows' });

export const ACTION_FOCUSES: Partial<Record<Action, Focus>> = {
  refactorer: 'refactoring',
  renamer: 'refactoring',
  optimizer: 'performance',
  profiler: 'performance',
  documenter: 'docs',
  proofreader: 'docs',
  tester: 'tests',
};

export const FAILURES = wordSet(`
  fail failure error crash broken break bug exception flaky hang timeout panic segfault outage red wrong stacktrace
  regression incident leak deadlock die 500 500s oom freeze stuck went_wrong bug_report time_out error_message`);

/** Doing one of these to a failure is diagnosing it. Counting or summarising failures is not. */
export const PROBING_ACTIONS = wordSet('finder investigator analyzer reader explainer explorer tracer');

export const CAUSES = wordSet('why cause root_cause reason culprit went_wrong go_wrong');

export const HARD = wordSet(`
  security vulnerability exploit injection xss csrf ssrf idor owasp pentest pen_test penetration_test threat
  threat_model red_team crypto encryption concurrency concurrent race deadlock thread_safety thread_safe multithreaded
  threading architecture architectural architect rearchitect distributed system_design consensus memory_safety
  complex tricky subtle difficult hardest gnarly heisenbug`);

/** A cause that is sought across these is hard to find. */
export const SYSTEMS = wordSet('across microservice cross_service multiple production outage intermittent');

export const VISUAL = wordSet('screenshot image mockup figma wireframe visual visually photo picture pixel png');

/** An image next to one of these is not a picture. */
export const CONTAINERS = wordSet('docker dockerfile container kubernetes base big');

export const MECHANICAL_ACTIONS: ReadonlySet<Action> = new Set<Action>([
  'counter',
  'extractor',
  'formatter',
  'renamer',
  'lister',
]);

export const MECHANICAL = wordSet(`
  typo spelling whitespace prettier formatter boilerplate bump grep sort mechanical trivial repetitive replace
  replacement csv lint`);

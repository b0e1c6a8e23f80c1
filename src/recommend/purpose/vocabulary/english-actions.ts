import { type Action, byMeaning, byWord, wordSet } from '../clause.ts';

/** Base forms only: inflections and doers (`fixes`, `fixing`, `fixer`) are derived. */
export const VERBS = byWord<Action>({
  fixer: `fix repair mend patch resolve solve correct address squash unbreak remediate mitigate hotfix bugfix autofix
    deflake stabilize silence suppress plug eliminate sort_out knock_out unblock act_on revert roll_back restore
    satisfy stop prevent work_through undo`,
  implementer: `implement add apply integrate wire hook_up set_up setup configure install enable disable introduce
    insert extend finish complete flesh_out fill fill_in fill_out put stub mock instrument incorporate carry_out
    provision connect embed inject expose wrap seed backfill populate initialize register adopt define whip_up
    automate cache encrypt paginate animate cover adapt attach roll_out bundle sanitize escape throttle debounce
    memoize parallelize dockerize lazy_load turn_on turn_off wrap_up index`,
  developer: 'develop code program prototype script style restyle redesign work_on',
  editor: `edit modify change alter touch tweak adjust revise amend rewrite reword rephrase replace swap substitute
    append save shorten expand copyedit rework redo overwrite set switch resize crop compress redact flip toggle override
    rearrange center customize`,
  updater: 'update upgrade bump refresh sync synchronize pin downgrade regenerate renew rotate backport rebase',
  refactorer: `refactor restructure reorganize simplify split break_up decouple dedupe deduplicate consolidate inline
    modularize untangle move relocate unify flatten overhaul revamp modernize factor_out decompose break_into abstract
    centralize combine streamline`,
  cleaner: `clean clean_up cleanup tidy delete remove prune purge strip drop trim rip_out get_rid nuke kill deprecate
    retire uninstall wipe scrub weed_out clear ditch`,
  migrator: 'migrate port',
  converter: 'convert transform turn transpile',
  optimizer: 'optimize speed_up tune accelerate shrink reduce cut slim lower minify shave',
  improver: 'improve enhance polish harden strengthen tighten boost increase raise secure beef_up lock_down',
  formatter: 'format reformat prettify indent align normalize standardize reorder alphabetize',
  renamer: 'rename',
  translator: 'translate localize internationalize',
  documenter: 'document annotate comment docstring',
  maintainer: 'maintain',
  releaser: 'release cut_release deploy publish ship commit merge push package',
  writer: 'write draft author compose write_up',
  builder: 'build create make scaffold bootstrap craft rebuild put_together draw',
  generator: 'generate produce prepare',
  reviewer: `review look_over go_over approve reject sign_off judge grade rate score vet gatekeep flag catch spot
    point_out call_out comment_on second_opinion second_pair second_set fresh_eyes eyeball enforce police guard gate
    block warn inspect once_over weigh_in leave_comment hold keep_honest gut_check request_change second_look
    leave_review leave_feedback comment_only only_comment`,
  auditor: 'audit pentest pen_test penetration_test red_team threat_model attack',
  verifier: `verify validate confirm ensure make_sure double_check sanity_check cross_check fact_check spot_check
    certify prove lint typecheck type_check`,
  tester: `test retest smoke_test stress_test fuzz qa try_to_break try_breaking click_through break try_out exercise
    load_test poke_at`,
  critic: `critique criticize roast nitpick nit_pick challenge poke_hole tear_apart rip_apart pick_apart tear_into
    scrutinize grill push_back devils_advocate second_guess complain yell nag shred argue find_fault pick_hole
    pressure_test be_harsh be_brutal be_critical be_picky be_strict be_skeptical be_honest rip tear`,
  proofreader: 'proofread proof_read spellcheck spell_check',
  checker: 'check recheck see_if see_whether decide_if decide_whether',
  evaluator: 'evaluate assess',
  runner: 'run execute rerun launch kick_off',
  diagnoser: 'diagnose debug troubleshoot root_cause bisect reproduce repro narrow_down pin_down get_to_bottom isolate',
  explorer: `explore figure_out find_out work_out understand learn discover poke_around look_around snoop browse
    navigate scout survey get_up_to_speed bring_up_to_speed catch_up onboard familiarize reverse_engineer make_sense
    get_familiar orient scope_out check_out know grok poke_through scour decipher unravel get_feel get_sense wrap_head
    piece_together`,
  researcher: 'research look_up google read_up study gather collect fetch retrieve consult crawl scrape query',
  mapper: 'map chart diagram visualize inventory catalog map_out',
  tracer: 'trace track track_down follow chase',
  planner: `plan outline break_down scope estimate brainstorm think prioritize sketch decide choose come_up predict
    spec_out plan_out`,
  designer: 'design architect',
  triager: 'triage classify categorize group cluster label rank correlate',
  profiler: 'profile measure benchmark',
  counter: 'count tally calculate compute aggregate',
  finder: 'find search locate look_for hunt seek identify detect pinpoint grep sniff uncover surface determine',
  scanner: 'scan sweep comb sift probe',
  investigator: 'investigate dig look_into dive delve',
  lister: 'list enumerate highlight',
  watcher: 'watch monitor tail keep_eye observe look_out keep_track keep_tab',
  analyzer: 'analyze examine parse interpret crunch',
  reader: 'read skim look take_look have_look go_through view see peek glance look_through read_through',
  summarizer: 'summarize sum_up recap digest condense distill tldr boil_down synthesize brief paraphrase',
  explainer: 'explain describe answer teach clarify walk_through eli5 decode',
  reporter: 'report reply tell show return say give provide note notify alert let_know output share cite deliver point',
  advisor: 'suggest recommend propose advise rubber_duck discuss talk_through talk chat',
  extractor: 'extract pull pull_out grab',
  comparer: 'compare contrast weigh',
  helper: 'handle manage own do perform conduct keep get bring look_after take',
  organizer: 'sort organize arrange',
  handler: 'deal_with tackle take_care support',
});

/** Actions that are named by a noun: "log analysis". */
export const DEEDS = byMeaning<Action>(`
  fixer:resolution,correction,remediation,mitigation,stabilization
  implementer:implementation,integration,installation,automation,addition
  developer:development,engineering,grunt_work,work editor:modification,replacement,adjustment
  refactorer:simplification,modernization,deduplication,reorganization cleaner:removal,deletion,housekeeping,chore
  migrator:migration converter:conversion optimizer:optimization,speedup,reduction
  improver:improvement,enhancement,makeover translator:translation,localization maintainer:maintenance,upkeep
  releaser:deployment builder:creation generator:generation
  reviewer:feedback,approval,inspection,verdict,signoff,enforcement,quality_control,quality_assurance,lgtm
  verifier:verification,validation,confirmation critic:criticism evaluator:evaluation,assessment runner:execution
  diagnoser:diagnosis,diagnostics,rca,postmortem,post_mortem,forensics,reproduction
  explorer:exploration,discovery,recon,navigation,tour researcher:lookup,retrieval,collection
  planner:breakdown,estimation,strategy,roadmap,clarification,prioritization triager:classification
  profiler:measurement finder:detection,identification investigator:investigation analyzer:analysis
  summarizer:summary,summarization,overview,synthesis explainer:explanation,walkthrough,question,q&a
  advisor:advice,recommendation,suggestion,proposal,guidance extractor:extraction comparer:comparison`);

/** Deeds that are as often the topic of another one: "migration or rollback review". */
export const TOPIC_DEEDS = wordSet(`
  migration deployment integration automation conversion translation localization resolution work engineering
  roll_out roll_back`);

/** Doers that no rule derives from a verb. */
export const DOERS = byMeaning<Action>(`
  developer:dev,engineer,worker,implementor,hacker,contributor,coder cleaner:janitor writer:scribe
  reviewer:cop,watchdog,sentinel,guardian critic:critic,skeptic diagnoser:detective,sleuth,doctor
  explorer:archaeologist,tour_guide,codebase_guide,repo_guide researcher:librarian,historian analyzer:analyst
  advisor:consultant,mentor,tutor`);

/** Verbs that often open a noun phrase instead: "build logs", "test writer", "release notes". */
export const ALSO_NOUNS = wordSet(`
  build test code design release package style format change script program port commit merge push deploy cache mock
  stub seed patch prototype document lint type_check benchmark profile query search report plan map trace chart
  diagram catalog inventory group cluster label rate score block gate guard attack alert output note view scope list
  count draft author sync switch set drop pin clear complete correct secure lower inline contrast architect return
  share surface tail launch setup install hotfix bugfix qa ship register brief root_cause own smoke_test comment
  support bundle center toggle cover override stop roll_back roll_out index`);

/** Of those, the ones that are a noun whenever another action follows: "code review buddy". */
export const MOSTLY_NOUNS = wordSet('code design release package style commit script change program');

/** Verbs that can also close a noun phrase as its action: "security audit", "dependency updates". */
export const CLOSING_VERBS = wordSet(`
  fix bugfix hotfix repair edit tweak rewrite update upgrade bump sync refactor cleanup clean_up rename polish setup
  set_up redesign overhaul review audit check scan critique pentest qa sanity_check double_check spot_check
  fact_check second_opinion second_pair second_set fresh_eyes devils_advocate once_over sign_off gate guard judge
  police proofread spellcheck spell_check type_check red_team threat_model research search triage scout survey map
  plan architect author digest recap tldr hunt dive monitor watch report trace count inventory root_cause repro
  debug sweep roast nitpick estimate run lint change patch list design rubber_duck work_on`);

/** Doers that are as often a piece of software, so they do not displace an opening verb: "test the formatter". */
export const TOOLS = wordSet(`
  generator formatter builder converter editor parser linter runner handler manager scanner reader viewer browser
  tracker wrapper counter debugger profiler installer validator mapper crawler scraper worker provider helper owner
  maker caller logger compiler trigger filter loader`);

/** On their own these name a topic and ask for nothing. */
export const BARE_TOPICS = wordSet(`
  code tests build builds release releases deploys scripts styles cache packages commits documents comments work
  support index`);

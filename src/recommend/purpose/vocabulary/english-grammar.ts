import { byMeaning, byWord, wordSet } from '../clause.ts';

/** What separates two clauses. */
export type Joint = 'stop' | 'comma' | 'and' | 'or' | 'turn';

export const JOINTS = byWord<Joint>({
  stop: '. ! ? ;',
  comma: ', ( )',
  and: 'and & + plus n as_well_as',
  or: 'or nor /',
  turn: 'then but : - instead afterwards',
});

/** "I'll" is one too: what the user will do, the role will not. */
export const NEGATIONS = wordSet(`
  not no never dont doesnt wont cant cannot shouldnt mustnt without avoid instead_of rather_than refrain leave zero
  nothing ill skip ignore except`);

/** The negations that open a clause of their own wherever they stand. */
export const OPENING_NEGATIONS = wordSet('without never instead_of rather_than except');

export const AUXILIARIES = wordSet('do does is are');

/** Words that may stand before a clause's verb. */
export const LEAD_INS = wordSet(`
  please pls plz kindly just only also simply mainly mostly always first next finally now maybe basically ideally i
  we you youre u it he she they id im want wanna need like would should must will shall can could may gonna to for lets let
  go try attempt start help me us hey hi ok okay so um uh yo auto re pre mass bulk batch deep quick even ever either
  not_just not_only dont_just dont_only dont_forget of from at allowed able supposed meant any actually really
  ill_need ill_want ill_use`);

/** After one of these, a verb says what the subject does: "an agent that fixes bugs". */
export const VERB_MARKERS = wordSet(`
  to that who which for should will must can could would please pls just only at in on of is you u it help need`);

export const DETERMINERS = wordSet(
  'the a an this that these those my our your their its his her all any every each some',
);

export const PRONOUNS = wordSet('it them em me us you stuff things everything anything whatever what whats');

export const PREPOSITIONS = wordSet(`
  of in on at for from to into with by about before after across over under through thru against per via during
  between around within like as than inside outside using based until including behind since`);

export const QUESTIONS = wordSet('why where how what whats which who when wheres hows whys');

/** A purpose that opens with one of these asks for a verdict: "is this safe to merge?" */
export const YES_NO_OPENERS = wordSet('is are does did has');

/** These open a clause inside a clause, whose verbs are not the role's. */
export const SUBORDINATORS = wordSet(
  'why where how what which who when whenever that whether if so because before while',
);

/** These say when a role is used, not what it does: "after writing code". */
export const OCCASIONS = wordSet('after before once while during ahead prior');

export const PROVISOS = wordSet('when whenever if given');

/** These open a claim to be tested: "check that", "tell me whether". */
export const CLAIMS = wordSet('that if whether');

/** Questions whose answer is a place or a fact, whatever else they mention. */
export const LOCATING = wordSet('where how which who when');

export const SINGLING_OUT = wordSet('the this that a');

export const PARTICLES = wordSet('up out over down apart off back honest');

/** Marks that a role must not edit at all. */
export const READ_ONLY = wordSet('read_only readonly report_only look_only hands_off advisory');

/** Spellings that stand for another word. */
export const SPELLINGS = byMeaning(`
  login:log_in through:thru without:wo check:chk,chek review:rvw,cr write:rite,wrote,written make:mk remove:rm implement:impl
  analyze:analyse,analysing,analyses catalog:catalogue docs:doc,documentation pr:prs,pull_request,mr,mrs,merge_request
  repo:repository database:db,dbs dependency:dep,deps performance:perf accessibility:a11y,accessible
  vulnerability:vuln,vulns,vulnerable security:sec,appsec,infosec auth:authentication,authorization,authn,authz
  config:configuration infra:infrastructure kubernetes:k8s frontend:front_end backend:back_end codebase:code_base
  mockup:mock_up screenshot:screen_shot stacktrace:stack_trace,traceback,backtrace behavior:behaviour license:licence
  library:lib,libs broken:broke fix:fx,fic,fux,fixx add:ad,addd run:rn what:wat,wut`);

/** Words for the role itself, which may trail its action: "code review bot". */
export const ROLE_WORDS = wordSet(
  'agent subagent role bot assistant specialist expert person guy helper crew duty only buddy partner',
);

export const FUNCTION_WORDS = [
  JOINTS,
  NEGATIONS,
  LEAD_INS,
  DETERMINERS,
  PRONOUNS,
  PREPOSITIONS,
  QUESTIONS,
  YES_NO_OPENERS,
  SUBORDINATORS,
  OCCASIONS,
  PARTICLES,
  READ_ONLY,
  ROLE_WORDS,
];

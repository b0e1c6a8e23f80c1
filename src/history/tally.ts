import { isOwnTurn, type LogRecord, type ThreadStart, type TokenUsage, type TurnStart } from '../codex/logs.ts';

/** What one thread did on one model and effort. A thread that changed them has a run for each. */
export interface LoggedRun extends TokenUsage {
  thread: ThreadStart;
  model: string | undefined;
  effort: string | undefined;
  /** When its last turn began. */
  at: number;
}

interface Turn extends Pick<TurnStart, 'at' | 'model' | 'effort'> {
  /** Newer logs tell of each response twice, so the two kinds of record are summed apart. */
  recorded: TokenUsage;
  counted: TokenUsage;
}

export const noUsage = (): TokenUsage => ({ tokens: 0, inputTokens: 0, cachedTokens: 0, outputTokens: 0 });

export function addUsage(sum: TokenUsage, more: TokenUsage): void {
  sum.tokens += more.tokens;
  sum.inputTokens += more.inputTokens;
  sum.cachedTokens += more.cachedTokens;
  sum.outputTokens += more.outputTokens;
}

/** Adds up a thread's own turns, from the records of its log in order. */
export class Tally {
  private readonly runs = new Map<string, LoggedRun>();
  /** Nothing while the log repeats the parent's. */
  private turn: Turn | undefined;
  private total: number | undefined;

  constructor(
    private readonly thread: ThreadStart,
    private readonly since: number,
  ) {}

  add(record: LogRecord): void {
    if (record.type === 'turn' && isOwnTurn(this.thread, record.turn)) this.begin(record.turn);
    if (record.type === 'usage' && (!this.thread.isFork || record.threadId === this.thread.id)) {
      // The turn's own first record may be among the damaged lines.
      const turn = this.turn ?? this.begin({ ...record, effort: undefined });
      addUsage(turn.recorded, record.usage);
    }
    if (record.type === 'count' && (record.total === undefined || record.total !== this.total)) {
      this.total = record.total;
      if (!this.turn && !this.thread.isFork) this.begin(this.unknownTurn());
      if (this.turn) addUsage(this.turn.counted, record.usage);
    }
  }

  finish(): LoggedRun[] {
    if (!this.turn) this.begin(this.unknownTurn());
    this.endTurn();
    const runs = [...this.runs.values()];
    const spent = runs.filter(({ tokens }) => tokens > 0);
    return spent.length > 0 ? spent : runs.slice(-1);
  }

  private unknownTurn() {
    return { at: this.thread.at, model: undefined, effort: undefined };
  }

  private begin({ at, model, effort }: Omit<Turn, 'recorded' | 'counted'>): Turn {
    this.endTurn();
    this.turn = { at, model, effort, recorded: noUsage(), counted: noUsage() };
    return this.turn;
  }

  private endTurn(): void {
    if (!this.turn || this.turn.at < this.since) return;
    const { at, model, effort, recorded, counted } = this.turn;
    const key = JSON.stringify([model, effort]);
    const run = this.runs.get(key) ?? { thread: this.thread, model, effort, at, ...noUsage() };
    this.runs.set(key, run);
    run.at = at;
    addUsage(run, recorded.tokens >= counted.tokens ? recorded : counted);
  }
}

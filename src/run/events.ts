import { type EventItem, parseEvent } from '../codex/exec-events.ts';
import { showPath } from '../text/paths.ts';
import { oneLine, shorten } from '../text/words.ts';

export interface TurnListener {
  /** One short line for each thing that the model does. The text may be anyone's. */
  progress(line: string): void;
  /** Its reasoning, whole. */
  reasoning?: ((text: string) => void) | undefined;
}

const LONGEST_LINE = 200;
const ACTIONS = ['command_execution', 'file_change', 'mcp_tool_call', 'web_search'];

/** The command as the model wrote it: Codex reports it quoted, behind `bash -lc`. */
function withoutShell(command: string): string {
  const word = /^\S*sh -l?c (.*)/s.exec(command.slice(0, 10 * LONGEST_LINE))?.[1];
  const unquote = (_whole: string, single?: string, double = '') => single ?? double.replace(/\\(["\\$`])/g, '$1');
  return word?.replace(/'([^']*)'|"((?:[^"\\]|\\.)*)"/gs, unquote) ?? command;
}

/** What a provider said, without the JSON around it, and without its address, whose query can hold a key. */
export function plainError(message: string): string {
  const inner = /"(?:detail|message)"\s*:\s*"((?:[^"\\]|\\.)*)"/.exec(message)?.[1];
  const text = message.startsWith('{') && inner ? inner.replace(/\\(["\\/])/g, '$1') : message;
  return shorten(oneLine(text.replace(/(?:, url: | for url )\(?[^\s)]+/g, '')), 2 * LONGEST_LINE);
}

/** Follows one turn: tells the listener what happens, and keeps how it ended. */
export class Transcript {
  thread: string | undefined;
  report: string | undefined;
  tokens = 0;
  /** Commands, patches and other tool calls. */
  actions = { failed: 0, worked: 0 };
  isComplete = false;
  /** The last error. Codex reports each failed attempt, and may still recover. */
  error: string | undefined;
  /** A message is a remark on the way only once something follows it. */
  private remark: string | undefined;
  private readonly warnings = new Set<string>();

  constructor(
    private readonly listener: TurnListener,
    private readonly folder: string,
  ) {}

  read(line: string): void {
    const { type, thread_id, item, message, error, usage } = parseEvent(line);
    if (type === 'thread.started') this.thread = thread_id;
    else if (type === 'item.started' && item) this.started(item);
    else if (type === 'item.completed' && item) this.completed(item);
    else if (type === 'turn.failed') this.error = error?.message;
    else if (type === 'error') this.error = message;
    else if (type === 'turn.completed') {
      this.isComplete = true;
      this.tokens += (usage?.input_tokens ?? 0) + (usage?.output_tokens ?? 0);
    }
  }

  tell(...lines: string[]): void {
    const all = this.remark ? [this.remark, ...lines] : lines;
    this.remark = undefined;
    for (const line of all) this.listener.progress(shorten(oneLine(line), LONGEST_LINE));
  }

  private started({ type = '', command = '', server, tool }: EventItem): void {
    // What it said before it went on working is no report.
    if (ACTIONS.includes(type)) this.report = undefined;

    if (type === 'command_execution') this.tell(`$ ${withoutShell(command)}`);
    else if (type === 'mcp_tool_call') this.tell(`tool ${server}.${tool}`);
  }

  private completed({
    type = '',
    text = '',
    message = '',
    query,
    status = 'completed',
    changes = [],
  }: EventItem): void {
    if (ACTIONS.includes(type)) this.actions[status === 'completed' ? 'worked' : 'failed']++;

    if (type === 'agent_message' && text.trim()) {
      this.tell();
      this.report = this.remark = text;
    } else if (type === 'reasoning') this.listener.reasoning?.(text);
    else if (type === 'web_search') this.tell(`search ${query}`);
    else if (type === 'file_change') {
      const outcome = status === 'completed' ? '' : ' (failed)';
      this.tell(...changes.map(({ kind, path }) => `${kind} ${showPath(path, this.folder)}${outcome}`));
    } else if (type === 'error') this.warn(message);
  }

  /** Warnings come twice. Those on role files bear on no run, and they and any further lines quote the user's files. */
  private warn(message: string): void {
    const [first = ''] = message.split('\n', 1);
    if (this.warnings.has(first) || /agent role/i.test(first)) return;
    this.warnings.add(first);
    this.listener.progress(`! ${plainError(first)}`);
  }
}

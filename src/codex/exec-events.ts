export interface EventItem {
  type?: string;
  text?: string;
  message?: string;
  command?: string;
  server?: string;
  tool?: string;
  query?: string;
  status?: string;
  changes?: { path: string; kind: string }[];
}

/** One line of `codex exec --json`. */
interface Event {
  type?: string;
  thread_id?: string;
  item?: EventItem;
  message?: string;
  error?: { message?: string };
  usage?: { input_tokens?: number; output_tokens?: number };
}

export const parseEvent = (line: string): Event => parseLine<Event>(line);

/** One line of the JSON that Codex prints. */
export function parseLine<Message>(line: string): Partial<Message> {
  try {
    return JSON.parse(line) ?? {};
  } catch {
    // A wrapper script may print lines of its own.
    return {};
  }
}

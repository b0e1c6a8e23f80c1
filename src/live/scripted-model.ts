import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export type ModelItem = Record<string, unknown>;

export interface ModelRequest {
  raw: string;
  body: { model: string; input: ModelItem[]; tools?: ModelItem[]; reasoning?: { effort?: string } };
  /** Codex's `x-codex-turn-metadata` header. */
  meta: {
    thread_id: string;
    thread_source?: string;
    agent_name?: string;
    sandbox_mode?: string;
    reasoning_effort?: string;
  };
  /** How many requests this thread made before this one. */
  step: number;
}

/** A tool, or a namespace with tools in it. */
export interface OfferedTool {
  name?: string;
  tools?: OfferedTool[];
  parameters?: { properties?: Record<string, { description?: string }> };
}

/** Models in the catalog get their tools in an item of the input. */
export const toolsIn = ({ body }: ModelRequest): OfferedTool[] =>
  [body, ...body.input].flatMap((holder) => (holder.tools ?? []) as OfferedTool[]);

/** Returns what the model says next, or nothing to end the turn. */
export type Script = (request: ModelRequest) => ModelItem[] | undefined | Promise<ModelItem[] | undefined>;

export const say = (words: string): ModelItem => ({
  type: 'message',
  role: 'assistant',
  content: [{ type: 'output_text', text: words }],
});

let calls = 0;

export const callTool = (
  namespace: string | undefined,
  name: string,
  input: object,
  id = `call_${calls++}`,
): ModelItem => ({
  type: 'function_call',
  namespace,
  name,
  call_id: id,
  arguments: JSON.stringify(input),
});

/** A stand-in for the Responses API on loopback, so that the real Codex can run without an account or a network. */
export async function startScriptedModel(script: Script) {
  const steps = new Map<string, number>();
  const server = createServer(async (request, response) => {
    const header = request.headers['x-codex-turn-metadata'];
    if (typeof header !== 'string') return void response.writeHead(404).end();
    const raw = await text(request).catch(() => undefined);
    if (raw === undefined) return;
    const meta: ModelRequest['meta'] = JSON.parse(header);
    const step = steps.get(meta.thread_id) ?? 0;
    steps.set(meta.thread_id, step + 1);
    const items = (await script({ raw, body: JSON.parse(raw), meta, step })) ?? [say('Done.')];
    const id = `response_${calls++}`;
    const usage = { input_tokens: 100, output_tokens: 10, total_tokens: 110 };
    const events = [
      { type: 'response.created', response: { id } },
      ...items.map((item) => ({ type: 'response.output_item.done', item })),
      { type: 'response.completed', response: { id, usage } },
    ];
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const { port } = server.address() as AddressInfo;
  const origin = `http://127.0.0.1:${port}`;
  return {
    origin,
    /** Personal-config keys that point Codex here. Without the last two it would call GitHub as it starts. */
    config: {
      model_provider: 'scripted',
      model_providers: {
        scripted: { name: 'scripted', base_url: `${origin}/v1`, wire_api: 'responses' },
      },
      features: { plugins: false },
      analytics: { enabled: false },
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
